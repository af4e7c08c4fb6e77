import { expect, test } from 'vitest';
import { RecipeOverride } from '../../../core/config.ts';
import { chooseEcosystem, ECOSYSTEMS } from '../../../core/ecosystems/index.ts';
import { javascript } from '../../../core/ecosystems/javascript/index.ts';
import { climb, type Rung } from '../../../core/ecosystems/ladder.ts';
import { SUPPORTED_LANGUAGES } from '../../../core/supported-languages.ts';
import type { Cause } from '../../../core/vocabulary.ts';
import { JEST_PACKAGE, projectOf } from '../../support/projects.ts';

const project = projectOf({ 'package.json': JEST_PACKAGE, 'package-lock.json': {} });

async function rungsAfter(causes: Cause[], override?: RecipeOverride): Promise<Rung[]> {
  const ladder = climb(javascript, project, override);
  const rungs: Rung[] = [];
  for (let step = await ladder.next(); !step.done;) {
    rungs.push(step.value);
    step = await ladder.next(causes[rungs.length - 1] ?? 'invalid-manifest');
  }
  return rungs;
}

test('repairs add up', async () => {
  const rungs = await rungsAfter(['lockfile-out-of-sync', 'install-script']);
  expect(rungs.map(({ number, origin }) => [number, origin])).toEqual([
    [1, 'derived'],
    [2, 'repair loose-lockfile, after lockfile-out-of-sync'],
    [3, 'repair no-install-scripts, after install-script'],
  ]);
  expect(rungs[2]?.recipe.dependencies.install[0]?.run).toMatch(/^npm install --before=.* --ignore-scripts$/);
});

test('a repair that would change nothing is passed over', async () => {
  expect((await rungsAfter(['package-not-found']))[1]?.origin).toBe('repair no-lockfile, after package-not-found');
});

test('the ladder ends, whatever fails', async () => {
  expect(await rungsAfter(Array<Cause>(50).fill('unknown'))).toHaveLength(5);
});

test('an override wins over what is derived, and over repairs', async () => {
  const override = RecipeOverride.parse({
    repo: 'a/b',
    toolchainVersion: 16,
    systemPackages: ['libvips-dev'],
    install: ['make deps'],
  });
  const rungs = await rungsAfter(['toolchain-too-old'], override);
  expect(rungs).toHaveLength(1);
  expect(rungs[0]).toMatchObject({
    origin: 'override',
    recipe: {
      toolchain: { version: '16' },
      systemPackages: ['libvips-dev'],
      dependencies: { install: [{ run: 'make deps', cwd: '.' }] },
    },
  });
});

test('the ecosystem follows the touched tests, and not a stray package.json', () => {
  const files = { 'package.json': JEST_PACKAGE };
  expect(chooseEcosystem(projectOf(files))?.name).toBe('javascript');
  expect(chooseEcosystem(projectOf(files, { testFiles: ['test/fixtures/a.txt'] }))?.name).toBe('javascript');
  expect(chooseEcosystem(projectOf(files, { testFiles: ['spec/a_spec.rb'] }))).toBeUndefined();
  expect(chooseEcosystem(projectOf({}))).toBeUndefined();
});

test('--language offers the languages of the registered ecosystems', () => {
  expect(ECOSYSTEMS.flatMap(({ languages }) => languages)).toEqual(SUPPORTED_LANGUAGES);
});
