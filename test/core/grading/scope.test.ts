import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Config } from '../../../core/domain/collections/config.ts';
import { describeScope, isInScope } from '../../../core/grading/scope.ts';
import { groupsToMeasure, scopeOf, suiteLimits } from '../../../core/grading/suite.ts';
import { c } from '../../../ecosystems/c/index.ts';
import type { Ecosystem } from '../../../ecosystems/ecosystem.ts';
import { go } from '../../../ecosystems/go/index.ts';
import { javascript } from '../../../ecosystems/javascript/index.ts';
import { rust } from '../../../ecosystems/rust/index.ts';
import { suiteOf } from '../../../ecosystems/shared/suite.ts';
import { projectOf } from '../../support/projects.ts';

const empty = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, '']));

function suiteFor(files: Record<string, string>, testFiles: string[], ecosystem: Ecosystem = javascript, budget = 120) {
  return suiteOf(ecosystem, projectOf(files, { testFiles, fixFiles: ['src/slug.js'] }), budget);
}

const FILES = empty('test/new.js', 'test/slow.js', 'test/quick.js', 'other/a.test.js', 'other/deep/b.test.js');

test('a suite with nothing to leave out is run whole', async () => {
  expect(scopeOf(await suiteFor(FILES, ['test/new.js']))).toEqual({ level: 'suite', only: null });
});

test('a slow file is left out, and everything else is kept', async () => {
  const scope = scopeOf(await suiteFor(FILES, ['test/new.js']), { slow: ['test/slow.js'] });
  expect(scope).toEqual({
    level: 'partial',
    only: ['other', 'test/new.js', 'test/quick.js'],
    leftOut: { slow: ['test/slow.js'], distant: [], otherPackages: [] },
  });
  expect(describeScope(scope)).toBe('all but test/slow.js (slow)');
});

test('of a suite that is too large, the files nearest to the change are kept', async () => {
  const paths = Array.from({ length: 20 }, (_, i) => `tests/${i < 12 ? 'far' : 'near'}/case${i}.cpp`);
  const { only, leftOut } = scopeOf(await suiteFor(empty(...paths), paths.slice(-1), c));
  expect(paths.filter((path) => isInScope(path, only))).toHaveLength(15);
  expect(only).toContain('tests/near');
  expect(leftOut?.distant).toHaveLength(5);
});

test.each([
  ['a snapshot', 'pages/__snapshots__/home.test.js.snap', ['pages/home.test.js']],
  ['a snapshot in a folder of its own', 'tap-snapshots/pages/home.test.js.test.cjs.txt', ['pages/home.test.js']],
  ['a fixture that is named', 'test/fixtures/prices.json', ['pages/cart.test.js']],
  ['a fixture whose folder is read', 'test/cases/broken/input.txt', ['test/parser.js']],
])('the test that reads %s always runs, beside those that are changed', async (_what, data, readers) => {
  const files = {
    ...FILES,
    ...empty('pages/home.test.js', 'pages/about.test.js', data),
    'pages/cart.test.js': "require('../test/fixtures/prices.json');",
    'test/parser.js': "readdirSync(join(__dirname, 'cases'));",
  };
  const suite = await suiteFor(files, ['test/new.js', data], javascript, 0);
  expect(suite.touched).toEqual([...readers, 'test/new.js'].sort());
  expect(readers.filter((path) => !isInScope(path, scopeOf(suite).only))).toEqual([]);
});

test('data that no test names is read by the tests of the nearest folder', async () => {
  const suite = await suiteFor(FILES, ['test/data/one.txt']);
  expect(suite.touched).toEqual(['test/new.js', 'test/quick.js', 'test/slow.js']);
});

test("the tests of a fixed module have the whole suite's time", async () => {
  const suite = await suiteFor({ ...FILES, 'other/slug.test.js': '' }, ['test/new.js']);
  expect(groupsToMeasure(suite, suiteLimits(Config.parse({}).tests))).toMatchObject([
    { units: [['other/slug.test.js']], slowSeconds: 450 },
    { slowSeconds: 60 },
  ]);
});

test("a Go package stays together, and Rust's unit tests are part of the suite", async () => {
  const packages = await suiteFor(
    empty('a/x_test.go', 'a/y_test.go', 'b/x_test.go', 'b/y_test.go'),
    ['a/x_test.go'],
    go,
  );
  expect(packages).toMatchObject({
    touched: ['a/x_test.go', 'a/y_test.go'],
    unrelated: [['b/x_test.go', 'b/y_test.go']],
  });
  const files = empty('src/lib.rs', 'tests/new.rs', 'tests/slow.rs', 'tests/common/mod.rs');
  const scope = scopeOf(await suiteFor(files, ['tests/new.rs'], rust), { slow: ['tests/slow.rs'] });
  expect(scope.only).toEqual(['src', 'tests/new.rs']);
});

test('every test file either runs or is named as left out, and a touched one runs', async () => {
  const path = fc
    .array(fc.constantFrom('a', 'b', 'c'), { minLength: 1, maxLength: 4 })
    .map((parts) => `${parts.join('/')}.test.js`);
  const property = fc.asyncProperty(
    fc.uniqueArray(path, { minLength: 1 }),
    fc.array(path),
    fc.nat(9),
    async (paths, slow, maxUnits) => {
      const { only, leftOut } = scopeOf(await suiteFor(empty(...paths), paths.slice(0, 1)), { slow, maxUnits });
      const named = Object.values(leftOut ?? {}).flat();
      expect(paths.filter((each) => isInScope(each, only) === isInScope(each, named))).toEqual([]);
      expect(isInScope(paths[0]!, only)).toBe(true);
    },
  );
  await fc.assert(property, { seed: 1 });
});
