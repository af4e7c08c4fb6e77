import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bugsIn } from '../../activities/kinds/synthetic/list.ts';
import { buildOutputsAmong } from '../../core/domain/synthetic/files.ts';
import { originalsIn } from '../../core/image/copies.ts';
import { treeOf } from '../../core/util/tree.ts';
import { mutationRulesFor } from '../../ecosystems/index.ts';
import { bugEditsOf } from '../../ecosystems/shared/mutation/bugs.ts';
import { applyEdit, outlineOf } from '../../ecosystems/shared/mutation/mutations.ts';
import { BUG_PROJECTS, SECRET } from '../support/bug-projects.ts';

async function broken(path: string, source: string, operator: string): Promise<string[]> {
  const edits = await bugEditsOf(path, source, mutationRulesFor(path)!);
  return edits.filter((edit) => edit.operator === operator).map((edit) => applyEdit(source, edit));
}

test.each(Object.entries(BUG_PROJECTS))('%s gets bugs that parse, in its source alone', async (_language, files) => {
  const bugs = (await bugsIn(treeOf(files), { seed: 0, maxBugs: 100 })).flatMap(({ edits }) => edits);
  expect(bugs.map(({ operator }) => operator).sort()).toEqual(
    [...['change-constant', 'drop-statement', 'move-boundary', 'negate-condition', 'remove-body']].filter(
      (operator) => operator !== 'drop-statement' || !files['Cargo.toml'],
    ),
  );
  for (const edit of bugs) {
    expect(edit.within.name.toLowerCase()).toBe('sign');
    const text = applyEdit(files[edit.path]!, edit);
    expect((await outlineOf(text, mutationRulesFor(edit.path)!)).syntaxErrors, text).toBe(0);
    expect(text.includes(SECRET)).toBe(!['remove-body', 'drop-statement'].includes(edit.operator));
  }
});

test.each([
  ['!ready', 'ready'],
  ['isReady(a)', '!isReady(a)'],
  ['a <= b', 'a > b'],
])('the condition %s is negated as a person would write it', async (condition, negated) => {
  const source = (text: string) => `function f() { if (${text}) go(); }`;
  expect(await broken('a.js', source(condition), 'negate-condition')).toEqual([source(negated)]);
});

test('a dropped statement leaves no empty line, empty block or comment about it', async () => {
  const source = 'def f(a):\n    a.one()\n    # Two comes next.\n    a.two()\n    for b in a:\n        b.three()\n';
  expect(await broken('a.py', source, 'drop-statement')).toEqual([source.replace('    a.one()\n', '')]);
});

test('a removed body keeps its docstring, and loses its comments', async () => {
  const source = 'def f(a):\n    """Doubles."""\n    # Add it to itself.\n    return a + a\n';
  expect(await broken('a.py', source, 'remove-body')).toEqual([
    'def f(a):\n    """Doubles."""\n    raise NotImplementedError\n',
  ]);
});

test('arguments are swapped, and text beyond ASCII keeps its place', async () => {
  const source = 'const f = (a, b) => g("😀é", a) + 1;';
  expect(await broken('a.js', source, 'swap-arguments')).toEqual(['const f = (a, b) => g(a, "😀é") + 1;']);
});

const functionsIn = (name: string) =>
  [1, 2, 3].map((n) => `function ${name}${n}(a, b) {\n  if (a < ${n}) note(a, b);\n  return a + b * 2;\n}\n`).join('');
const TREE = treeOf({
  'package.json': '{}',
  'test/a.test.js': functionsIn('t'),
  'scripts/release.js': functionsIn('s'),
  'other.py': 'def f(a):\n    return a + 1\n',
  ...Object.fromEntries(['a', 'b', 'c', 'd'].map((name) => [`src/${name}.js`, functionsIn(name)])),
});

test('a seed gives one series of different bugs, whose start is spread over files and functions', () =>
  fc.assert(
    fc.asyncProperty(fc.nat(), fc.integer({ min: 1, max: 30 }), async (seed, maxBugs) => {
      const all = await bugsIn(TREE, { seed, maxBugs: 40 });
      expect(await bugsIn(TREE, { seed, maxBugs })).toEqual(all.slice(0, maxBugs));
      expect(await bugsIn(TREE, { seed: seed + 1, maxBugs: 40 })).not.toEqual(all);
      const edits = all.flatMap((bug) => bug.edits);
      expect(new Set(edits.map((edit) => JSON.stringify(edit))).size).toBe(edits.length);
      expect(
        edits
          .slice(0, 4)
          .map(({ path }) => path)
          .sort(),
      ).toEqual(['src/a.js', 'src/b.js', 'src/c.js', 'src/d.js']);
      expect(new Set(edits.slice(0, 12).map(({ within }) => within.name)).size).toBe(12);
      const pairs = all.filter((bug) => bug.edits.length > 1);
      expect(pairs.length).toBeGreaterThan(0);
      for (const pair of pairs) expect(new Set(pair.edits.map(({ path }) => path)).size).toBe(2);
    }),
    { seed: 1, numRuns: 10 },
  ));

test("committed bundles are left out, and the tests' own stay", () => {
  const paths = ['dist/a.js', 'dist/b/c.js', 'docs/lib.min.js', 'docs/index.html', 'test/data/x.min.js', 'src/a.js'];
  expect(buildOutputsAmong(paths)).toEqual(['dist', 'docs/lib.min.js']);
});

test('a file is a copy of a source if it has two fifths of its logic', () => {
  const lines = Array.from({ length: 10 }, (_, n) => `line ${n}`);
  const sourcesOf = originalsIn([{ path: 'a.c', lines }]);
  expect([3, 4].map((count) => sourcesOf(lines.slice(0, count)))).toEqual([[], ['a.c']]);
});
