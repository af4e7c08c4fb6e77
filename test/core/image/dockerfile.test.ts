import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dockerfileOf } from '../../../core/image/dockerfile.ts';
import { layersOf } from '../../../core/image/layers.ts';
import type { Recipe } from '../../../core/image/recipe.ts';
import { EXAMPLES, planOfExample } from '../../support/examples/index.ts';
import { JEST_PACKAGE, planOf, projectOf, type ProjectFiles } from '../../support/projects.ts';

const COMMIT = 'a'.repeat(40);
const { recipe } = await planOf(projectOf({ 'package.json': JEST_PACKAGE }));
const tagsOf = (changes: Partial<Recipe>, commit = COMMIT) =>
  layersOf({ ...recipe, ...changes }, commit, 'base').map(({ tag }) => tag);
const snapshotOf = (ecosystem: string, name: string) =>
  `../../../ecosystems/${ecosystem}/dockerfiles/${name}.Dockerfile`;

test.each<[string, ProjectFiles]>([
  ['npm', { 'package-lock.json': { lockfileVersion: 3 } }],
  ['yarn', { 'yarn.lock': '# yarn lockfile v1\n' }],
  ['berry', { 'yarn.lock': '__metadata:\n  version: 8\n' }],
  ['pnpm', { 'pnpm-lock.yaml': "lockfileVersion: '6.0'\n" }],
  ['build-step', { 'package.json': { ...JEST_PACKAGE, scripts: { test: 'tsc && jest' } } }],
])('the Dockerfile for %s', async (name, files) => {
  const plan = await planOf(projectOf({ 'package.json': JEST_PACKAGE, ...files }));
  await expect(dockerfileOf(plan.recipe, COMMIT, 'base')).toMatchFileSnapshot(snapshotOf('javascript', name));
});

test.each(EXAMPLES)('the Dockerfile for %s', async (name, example) => {
  const plan = await planOfExample(example);
  await expect(dockerfileOf(plan.recipe, COMMIT, 'base')).toMatchFileSnapshot(snapshotOf(example.ecosystem, name));
});

test('a change gives new tags from its own layer on, and shares those before it', () => {
  const changedFrom = (tags: string[]) => tags.map((tag, i) => tag !== tagsOf({})[i]);
  const files = [{ path: 'package.json', sha256: 'other' }];
  expect(changedFrom(tagsOf({ toolchain: { ...recipe.toolchain, version: '8' } }))).toEqual([false, true, true, true]);
  expect(changedFrom(tagsOf({ dependencies: { ...recipe.dependencies, files } }))).toEqual([false, false, true, true]);
  expect(changedFrom(tagsOf({}, 'b'.repeat(40)))).toEqual([false, false, false, true]);
  expect(changedFrom(tagsOf({ evidence: [] }))).toEqual([false, false, false, false]);
});

test('no text from a repository adds an instruction to a Dockerfile, or joins one to the next', () => {
  const hostile = fc
    .array(fc.constantFrom('\n', '\r', '\\', '"', "'", '#', '<<EOF', 'FROM evil', ' ', '$x', '[', 'a'))
    .map((parts) => parts.join(''));
  const keywordsOf = (text: string) => {
    const changed = { ...recipe, env: { A: text }, path: [text], build: [{ run: `make ${text}`, cwd: `p${text}` }] };
    return dockerfileOf(changed, COMMIT, 'base')
      .replace(/\\[ \t]*\n/g, '')
      .split(/[\r\n]/)
      .map((line) => line.split(' ')[0]);
  };
  fc.assert(
    fc.property(hostile, (text) => {
      expect(keywordsOf(text)).toEqual(keywordsOf('plain'));
    }),
    { seed: 1, numRuns: 500 },
  );
});
