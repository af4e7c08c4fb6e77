import { describe, expect, test } from 'vitest';
import type { Failure, Plan } from '../../../ecosystems/ecosystem.ts';
import { javascript } from '../../../ecosystems/javascript/index.ts';
import { SUBSTITUTES } from '../../../ecosystems/javascript/install-program.ts';
import { workflow } from '../../../ecosystems/shared/example.ts';
import { JEST_PACKAGE, planOf, projectOf, type ProjectFiles } from '../../support/projects.ts';

const withPackage = (fields: object) => ({ 'package.json': { ...JEST_PACKAGE, ...fields } });
const plan = (files: ProjectFiles, repairs: string[] = [], rest?: Parameters<typeof projectOf>[1]) =>
  planOf(projectOf({ ...withPackage({}), ...files }, rest), repairs);
const textOf = ({ recipe, contents }: Plan, path: string) =>
  contents[recipe.dependencies.files.findIndex((file) => file.path === path)]?.toString() ?? '';
const manifestOf = (found: Plan, path = 'package.json') => JSON.parse(textOf(found, path)) as Record<string, unknown>;
const installOf = ({ recipe }: Plan) => recipe.dependencies.install[0]?.run;

test.each<[Failure['at'], string, string, string[]]>([
  [
    'tests',
    "Cannot find module '@s/peer/sub' from 'a.js'\nCannot find module 'fs'",
    'missing-dependency',
    ['add @s/peer'],
  ],
  ['tests', "Error: Cannot find module '../dist'", 'needs-build', []],
  ['tests', "Error: Cannot find module '/testbed/node_modules/core/dist'", 'needs-build', []],
  ['tests', "Error: Cannot find module '/testbed/mocha'", 'needs-build', ['add mocha']],
  ['tests', "Cannot find module '$(reboot)'", 'missing-dependency', []],
  [
    'tests',
    'Error: Could not locate the bindings file. Tried:\n → /testbed/node_modules/a/node_modules/native/build/b.node',
    'install-script',
    ['compile native'],
  ],
  ['tests', 'TypeError: Object.values is not a function', 'toolchain-too-old', []],
  ['dependencies', 'npm ERR! code EBADPLATFORM', 'package-not-found', ['any-platform']],
  ['dependencies', 'npm ERR! code E404\ntaskmill: running npm ci\nnpm ERR! code ERESOLVE', 'peer-conflict', []],
  ['dependencies', 'taskmill: the registry failed: 403 Forbidden', 'registry-error', []],
  ['dependencies', 'taskmill: a package that the tests need did not build: a@1.0.0\nENOTFOUND', 'install-script', []],
])('at %s, %j is %s', (at, log, cause, repairs) => {
  expect([javascript.diagnose({ at, log }), javascript.suggest?.({ at, log })]).toEqual([cause, repairs]);
});

describe('a package that the tests ask for', () => {
  test("is added in its peer range, to the lockfile's versions", async () => {
    const found = await plan({ ...withPackage({ peerDependencies: { react: '^16' } }), 'yarn.lock': '' }, [
      'add react',
      'add other',
    ]);
    expect(manifestOf(found).devDependencies).toEqual({ jest: '^29', react: '^16', other: 'latest' });
    expect(installOf(found)).toMatch(/--lockfile=yarn.lock --before=/);
  });

  test("is linked, and never fetched, if it is the repository's own", async () => {
    const found = await plan({}, ['add lib']);
    expect(found.recipe.dependencies).toEqual((await plan({})).recipe.dependencies);
    expect(found.recipe.prepare[0]?.run).toContain('ln -s /testbed node_modules/lib');
  });

  test('is not added if it is declared, or names a part of the source', async () => {
    const files = { 'src/utils.ts': '' };
    expect((await plan(files, ['add jest', 'add utils', 'add src'])).recipe).toEqual((await plan(files)).recipe);
  });
});

test("CI's test job gives variables, libraries and the programs that the tests call", async () => {
  const steps = ['sudo apt-get install libsecret-1-dev', 'npm i -g npm@9 codecov gulp-cli@2', 'npm test'];
  const job = `    env: { TZ: Asia/Tokyo, SAUCE_USERNAME: a }\n    steps:\n${steps.map((run) => `      - run: ${run}\n`).join('')}`;
  const found = await plan({ ...withPackage({ scripts: { test: 'gulp && jest && codecov' } }), ...workflow(job) });
  expect(found.recipe.tests[0]?.env).toEqual({ TZ: 'Asia/Tokyo' });
  expect(found.recipe.systemPackages).toEqual(['libsecret-1-dev']);
  expect(manifestOf(found).devDependencies).toEqual({ jest: '^29', 'gulp-cli': '2' });
});

describe('a monorepo', () => {
  const members = {
    ...withPackage({ workspaces: ['packages/*', 'website'], scripts: { test: 'jest', build: 'turbo build' } }),
    'packages/a/package.json': { name: 'a', bin: 'cli.js', scripts: { build: 'tsc' }, dependencies: { ms: '2' } },
    'packages/a/cli.js': '#!/usr/bin/env node\nsource',
    'website/package.json': { name: 'website', scripts: { build: 'next build' }, dependencies: { next: '14' } },
  };

  test('installs and builds only the members that the tests need', async () => {
    const found = await plan(members, ['build-first']);
    expect(manifestOf(found, 'packages/a/package.json').dependencies).toEqual({ ms: '2' });
    expect(manifestOf(found, 'website/package.json')).toEqual({ name: 'website' });
    expect(found.recipe.build).toEqual([{ run: 'npm run build', cwd: 'packages/a' }]);
  });

  test('does not link a member again', async () => {
    expect((await plan(members, ['add a'])).recipe).toEqual((await plan(members)).recipe);
  });

  test('can be taken whole', async () => {
    const found = await plan(members, ['build-first', 'whole-workspace']);
    expect(manifestOf(found, 'website/package.json').dependencies).toEqual({ next: '14' });
    expect(found.recipe.build).toEqual([{ run: 'npm run build', cwd: '.' }]);
  });

  test("has its members' programs linked without their source", async () => {
    expect(textOf(await plan(members), 'packages/a/cli.js')).toBe('#!/usr/bin/env node\n');
  });
});

test("Bun's catalogs and locked versions are written out for npm, and scripts that call Bun get it", async () => {
  const fields = {
    catalog: { a: '^1' },
    dependencies: { a: 'catalog:', b: '^2' },
    scripts: { test: 'bun x.ts && jest' },
  };
  const found = await plan({ ...withPackage(fields), 'bun.lock': '    "b": ["b@2.1.0", "", {}, ""],' });
  expect([manifestOf(found).dependencies, found.recipe.toolchain.tools]).toEqual([{ a: '^1', b: '2.1.0' }, ['bun']]);
});

test('of two lockfiles, the one that changed last is used', async () => {
  const lastChanged = (paths: readonly string[]) => Promise.resolve(paths.includes('yarn.lock') ? '2019' : '2020');
  expect(installOf(await plan({ 'yarn.lock': '', 'package-lock.json': {} }, [], { lastChanged }))).toContain(
    '--manager=npm',
  );
});

test('a folder that Yarn would copy before it has its source is linked', async () => {
  const { recipe } = await plan({
    ...withPackage({ dependencies: { t: 'file:tool' } }),
    'tool/package.json': {},
    'yarn.lock': '',
  });
  expect(recipe.prepare[0]?.run).toContain('ln -s /testbed/tool node_modules/t');
});

test("the project's own add-on is built in every state, with the Python that its node-gyp needs", async () => {
  const { recipe } = await plan({ 'binding.gyp': '', '.nvmrc': '10' });
  expect([recipe.toolchain.tools, recipe.build[0]?.run]).toEqual([['python=2.7'], expect.stringContaining('node-gyp')]);
});

test('a Node that is later than the table is used once it is long-term', async () => {
  const releasesOf = () => Promise.resolve([{ version: '27.0.0', released: '2027-04-20' }]);
  const on = async (date: string) => (await plan({}, [], { date, releasesOf })).recipe.toolchain.version;
  expect([await on('2027-06-01'), await on('2027-12-01')]).toEqual(['26', '27']);
});

test.each([
  ["Error: Cannot find module 'gone'", ['gone']],
  ['Error: Failed to load url @s/gone/a_pb (resolved id: @s/gone/a_pb) in /testbed/a.ts.', ['@s/gone']],
  ["Cannot find module 'replaced'", []],
  ["Cannot find module 'gone'\nCannot find module '../dist'", []],
  ["Cannot find module 'gone'\nCannot find module '/testbed/node_modules/core/dist'", []],
  ["Cannot find module 'gone'\nFailed to load url /src/generated.ts", []],
  ['SyntaxError: Unexpected token', []],
])('%j misses only the left-out packages %j', (log, names) => {
  const versions = { 'gone@1.0.0': null, '@s/gone@2.0.0': null, 'replaced@1.0.0': '1.0.1' };
  const record = { path: SUBSTITUTES.path, content: Buffer.from(JSON.stringify({ versions })) };
  expect(javascript.leftOutMissedIn?.(log, [record])).toEqual(names);
});
