import { expect, test } from 'vitest';
import { RecipeOverride } from '../../../core/domain/collections/config.ts';
import type { Cause } from '../../../core/domain/vocabulary.ts';
import { chooseEcosystem } from '../../../ecosystems/index.ts';
import { javascript } from '../../../ecosystems/javascript/index.ts';
import { markedUsable } from '../../../ecosystems/shared/failure-log.ts';
import { searchRecipes, type Diagnosis, type Start, type Trial } from '../../../ecosystems/shared/recipe-search.ts';
import { JEST_PACKAGE, projectOf } from '../../support/projects.ts';

const project = projectOf({ 'package.json': JEST_PACKAGE, 'package-lock.json': {} });

async function trialsAfter(failures: (Cause | Diagnosis)[], start?: Start, of = project): Promise<Trial[]> {
  const search = searchRecipes(javascript, of, start);
  const trials: Trial[] = [];
  for (let step = await search.next(); !step.done;) {
    trials.push(step.value);
    const failure = failures[trials.length - 1] ?? 'invalid-manifest';
    step = await search.next(typeof failure === 'string' ? { cause: failure, suggestions: [] } : failure);
  }
  return trials;
}

test('repairs add up', async () => {
  const trials = await trialsAfter(['lockfile-out-of-sync', 'install-script']);
  expect(trials.map(({ origin }) => origin)).toEqual([
    'derived',
    'repair loose-lockfile, after lockfile-out-of-sync',
    'repair no-install-scripts, after install-script',
  ]);
  expect(trials[2]?.recipe.dependencies.install[0]?.run).toMatch(/--manager=npm .*--before=\S+ --ignore-scripts/);
});

test('a repair that would change nothing is passed over', async () => {
  expect((await trialsAfter(['package-not-found']))[1]?.origin).toBe('repair no-lockfile, after package-not-found');
});

test('the search ends, whatever fails', async () => {
  expect(await trialsAfter(Array<Cause>(50).fill('unknown'))).toHaveLength(5);
});

test('what a log names is tried first and together, and a package that Debian lacks is left out again', async () => {
  const trials = await trialsAfter([
    { cause: 'install-script', suggestions: ['install libb-dev', 'install liba-dev'] },
    { cause: 'system-package-unavailable', suggestions: ['leave-out libb-dev'] },
  ]);
  expect(trials.map(({ recipe }) => recipe.systemPackages)).toEqual([[], ['liba-dev', 'libb-dev'], ['liba-dev']]);
});

test("the nearest commit's repairs come after an override and before the derived recipe, which later repairs build on", async () => {
  const nearest = { id: 'a__b-1', ecosystem: 'javascript', repairs: ['newer-node'], level: 'suite' as const };
  const borrowed = 'as for the nearest commit, a__b-1';
  expect(
    (await trialsAfter(['unknown', 'install-script'], { nearest })).map(({ origin, repairs }) => [origin, repairs]),
  ).toEqual([
    [borrowed, ['newer-node']],
    ['derived', []],
    ['repair no-install-scripts, after install-script', ['no-install-scripts']],
  ]);
  const override = RecipeOverride.parse({ repo: 'a/b', env: { A: '1' } });
  expect((await trialsAfter([], { nearest, override })).map(({ origin }) => origin)).toEqual(['override', borrowed]);
});

test('an override wins over what is derived, and over repairs', async () => {
  const override = RecipeOverride.parse({
    repo: 'a/b',
    toolchainVersion: 16,
    systemPackages: ['libvips-dev'],
    install: ['make deps'],
  });
  const trials = await trialsAfter(['toolchain-too-old'], { override });
  expect(trials).toHaveLength(1);
  expect(trials[0]).toMatchObject({
    origin: 'override',
    recipe: {
      toolchain: { version: '16' },
      systemPackages: ['libvips-dev'],
      dependencies: { install: [{ run: 'make deps', cwd: '.' }, { run: 'rm -rf .taskmill' }] },
    },
  });
});

test('the ecosystem follows the touched tests, and not a stray package.json', () => {
  const files = { 'package.json': JEST_PACKAGE };
  expect(chooseEcosystem(projectOf(files))?.name).toBe('javascript');
  expect(chooseEcosystem(projectOf(files, { testFiles: ['test/fixtures/a.txt'] }))?.name).toBe('javascript');
  expect(chooseEcosystem(projectOf(files, { testFiles: ['tests/ATest.php'] }))).toBeUndefined();
  expect(chooseEcosystem(projectOf({}))).toBeUndefined();
});

test.each([
  ['web/test/a.test.ts', 'web/a.ts', 'javascript'],
  ['tests/test_a.py', 'core/src/lib.rs', 'python'],
  ['core/tests/a.rs', 'core/src/lib.rs', 'rust'],
  ['tests/expected.txt', 'native/a.c', 'c'],
  ['tool/a_test.go', 'tool/a.go', 'go'],
])('among several languages, %s with %s is built as %s', (testFile, fixFile, name) => {
  const manifests = ['web/package.json', 'pyproject.toml', 'core/Cargo.toml', 'native/Makefile', 'tool/go.mod'];
  const files = Object.fromEntries(manifests.map((path) => [path, '']));
  expect(chooseEcosystem(projectOf(files, { testFiles: [testFile], fixFiles: [fixFile] }))?.name).toBe(name);
});

const travis = (...script: string[]) => ({ '.travis.yml': JSON.stringify({ script: [...script, 'npm test'] }) });

test("skipped tests get CI's packages and scripts, and a script that breaks the build is given up", async () => {
  const files = { 'package.json': JEST_PACKAGE, 'ci/a.sh': '', 'ci/b.sh': '' };
  const withCi = projectOf({ ...files, ...travis('apt-get install gettext', 'ci/a.sh', 'ci/b.sh') });
  const trials = await trialsAfter(['new-tests-skipped', 'compile-error', 'no-passing-tests'], {}, withCi);
  expect(trials.slice(0, 4).map(({ repairs }) => repairs)).toEqual([
    [],
    ['install gettext', 'run ci/a.sh', 'run ci/b.sh'],
    ['install gettext', 'run ci/a.sh'],
    ['install gettext', 'run ci/b.sh'],
  ]);
  expect(trials[3]?.recipe.systemPackages).toEqual(['gettext']);
  expect(trials[3]?.recipe.build.map(({ run }) => run)).toEqual([expect.stringContaining('; ci/b.sh;')]);
});

test("a package that the fix adds to CI is flagged, and the project's own is never installed", async () => {
  const adding = projectOf({ 'package.json': JEST_PACKAGE }, { fix: travis('apt-get install graphviz lib') });
  expect((await trialsAfter(['new-tests-skipped'], {}, adding))[1]).toMatchObject({
    repairs: ['install graphviz'],
    flags: ['fix-adds-dependencies'],
  });
});

const failing = (cause: Cause, log: string, ...suggestions: string[]): Diagnosis => ({ cause, log, suggestions });
const times = (count: number, make: (i: number) => Diagnosis) => Array.from({ length: count }, (_, i) => make(i));
const letter = (i: number) => String.fromCharCode(97 + i);

test('guessing ends when it leaves the same failure, whatever its paths and times', async () => {
  const same = times(9, (i) => failing('unknown', `error in /tmp/${letter(i)}/a.js after ${i} s`));
  const differing = times(9, (i) => failing('unknown', `error ${letter(i)}`));
  expect(await trialsAfter(same)).toHaveLength(3);
  expect((await trialsAfter(differing)).length).toBeGreaterThan(3);
});

test('packages that the log names one after another are tried for longer than guesses', async () => {
  const missing = times(26, (i) => failing('missing-system-package', 'error', `install lib${letter(i)}-dev`));
  expect(await trialsAfter(missing)).toHaveLength(20);
});

test('after a build has run out of time, nothing is guessed that does not make it smaller', async () => {
  const slow = failing('build-timeout', '', 'install liba-dev');
  const trials = await trialsAfter([slow, ...times(5, (i) => failing('unknown', `error ${letter(i)}`))]);
  expect(trials.at(-1)?.repairs).toEqual(['install liba-dev']);
});

test('a usable recipe stands if its repair does not help, and no guess is tried', async () => {
  const usable = failing('needs-service', markedUsable('refused\n', 7), 'service redis');
  const trials = await trialsAfter([usable, failing('service-failed', 'error')]);
  expect(trials.map(({ recipe }) => [recipe.services?.length, recipe.toleratesFailures])).toEqual([
    [undefined, undefined],
    [1, undefined],
    [undefined, true],
  ]);
  expect(await trialsAfter([failing('most-tests-fail', markedUsable('', 7))])).toMatchObject([
    { origin: 'derived' },
    { origin: 'derived, as no further repair helped' },
  ]);
});

test('a named repair that did not improve a usable recipe is not tried again on a better one', async () => {
  const usable = (score: number) => failing('install-script', markedUsable('error\n', score), 'install liba-dev');
  const trials = await trialsAfter([usable(7), failing('unknown', 'error'), usable(8)]);
  expect(trials.map(({ repairs }) => repairs)).toContainEqual(['no-install-scripts']);
  expect(trials.filter(({ repairs }) => repairs.includes('install liba-dev'))).toHaveLength(1);
});

test('of two usable recipes, the one in which more tests pass stands', async () => {
  const first = failing('needs-service', markedUsable('error a\n', 7), 'service redis');
  const trials = await trialsAfter([first, failing('most-tests-fail', markedUsable('error b\n', 8))]);
  expect(trials.at(-1)).toMatchObject({ repairs: ['service redis'], recipe: { toleratesFailures: true } });
});

test("CI's services are tried one by one for tests that cannot connect, and one that changes nothing is dropped", async () => {
  const ci = { '.travis.yml': 'services: [postgresql, redis]\nscript: npm test' };
  const refused = failing('own-tests-fail', 'error: connection refused');
  const trials = await trialsAfter([refused, refused], {}, projectOf({ 'package.json': JEST_PACKAGE, ...ci }));
  expect(trials.map(({ repairs }) => repairs)).toEqual([[], ['service postgresql'], ['service redis']]);
});
