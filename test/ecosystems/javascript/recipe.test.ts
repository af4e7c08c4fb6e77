import { describe, expect, test } from 'vitest';
import type { Plan } from '../../../ecosystems/ecosystem.ts';
import { javascript } from '../../../ecosystems/javascript/index.ts';
import { JEST_PACKAGE, MANIFESTS_CHANGED, planOf, projectOf, type ProjectFiles } from '../../support/projects.ts';

const withPackage = (fields: object) => ({ 'package.json': { ...JEST_PACKAGE, ...fields } });
const plan = (files: ProjectFiles, rest?: Parameters<typeof projectOf>[1]) =>
  planOf(projectOf({ ...withPackage({}), ...files }, rest));
const pathsOf = ({ recipe }: Plan) => recipe.dependencies.files.map(({ path }) => path);
const textOf = (each: Plan, path: string) => each.contents[pathsOf(each).indexOf(path)]?.toString() ?? '';
const workflow = (matrix: string, run = 'npm test') => ({
  '.github/workflows/ci.yml': `jobs:\n  a:\n    strategy: { matrix: { node: ${matrix} } }\n    steps: [{ run: ${run} }]\n`,
});

describe('the Node version', () => {
  test.each<[string, ProjectFiles, string, string]>([
    ['the long-term release of the day', {}, '2019-06-01', '10'],
    ['the next, in the days of one that is slow to start', {}, '2020-06-01', '14'],
    ['the slow one, if CI names it', workflow('[10, 12]'), '2020-06-01', '12'],
    ['the oldest there is', {}, '2012-01-01', '4'],
    ['.nvmrc', { '.nvmrc': 'v16.3.0\n', ...workflow('[18]') }, '2024-03-01', '16'],
    ['a codename', { '.nvmrc': 'lts/fermium' }, '2024-03-01', '14'],
    ['a moving name', { '.nvmrc': 'lts/*' }, '2024-03-01', '20'],
    ['an odd version', { '.node-version': '17' }, '2024-03-01', '18'],
    ['.tool-versions', { '.tool-versions': 'ruby 3.0\nnodejs 14.1.0\n' }, '2024-03-01', '14'],
    ['the newest in CI that was long-term by then', workflow('[14.x, 16.x, 21]'), '2024-03-01', '16'],
    ['the oldest in CI, if all are newer', workflow('[22, 24]'), '2024-03-01', '22'],
    ['not from a workflow that runs no test', workflow('[12]', 'npm publish'), '2024-03-01', '20'],
    ['not from a release workflow', { '.github/workflows/release.yml': 'node: 12\nrun: npm test' }, '2024-03-01', '20'],
    ['Travis', { '.travis.yml': "node_js:\n  - 0.10\n  - '6'\n" }, '2019-06-01', '6'],
    ['raised to engines', withPackage({ engines: { node: '>=22.1' } }), '2024-03-01', '22'],
    ['lowered to engines', withPackage({ engines: { node: '^16 || ^18' } }), '2024-03-01', '18'],
    ['raised for the package manager', withPackage({ workspaces: ['p/*'] }), '2021-01-01', '16'],
  ])('%s', async (_name, files, date, version) => {
    expect((await plan(files, { date })).recipe.toolchain.version).toBe(version);
  });

  test.each([
    ['22', '2025-03-01', 'a.test.ts', '--no-experimental-strip-types'],
    ['22', '2025-09-01', 'a.test.ts', undefined],
    ['24', '2025-06-01', 'a.test.ts', undefined],
    ['20', '2025-03-01', 'a.test.ts', undefined],
    ['22', '2025-03-01', 'a.test.js', undefined],
  ])('%s strips types only if it did on %s, for %s', async (version, date, file, options) => {
    const { recipe } = await plan({ '.nvmrc': version, [file]: '' }, { date, testFiles: [file] });
    expect(recipe.tests[0]?.env.NODE_OPTIONS).toBe(options);
  });
});

describe('the package manager', () => {
  test.each<[ProjectFiles, string | undefined, RegExp]>([
    [{ 'package-lock.json': {} }, undefined, /=npm .*--frozen/],
    [{}, undefined, new RegExp(`=npm --before=${MANIFESTS_CHANGED} `)],
    [{ 'yarn.lock': '' }, 'yarn@1', /=yarn .*--frozen/],
    [{ 'yarn.lock': '__metadata:\n  version: 6\n' }, '@yarnpkg/cli-dist@3', /=berry .*--frozen/],
    [
      {
        'yarn.lock': '__metadata:\n  version: 6\n',
        '.yarnrc.yml': 'yarnPath: .yarn/releases/y.cjs',
        '.yarn/releases/y.cjs': '',
      },
      'yarn@1',
      /=berry /,
    ],
    [{ 'pnpm-lock.yaml': 'lockfileVersion: 5.4\n' }, 'pnpm@7', /=pnpm .*--frozen/],
    [
      { 'pnpm-lock.yaml': '', 'yarn.lock': '', ...withPackage({ packageManager: 'pnpm@9.7.0+sha512.ab' }) },
      'pnpm@9.7.0',
      /=pnpm /,
    ],
    [withPackage({ packageManager: 'yarn@1.22.0' }), 'yarn@1', /=npm --before/],
  ])('%j', async (files, spec, install) => {
    const { recipe } = await plan(files);
    expect(recipe.toolchain.setup.map(({ run }) => run.split(' ').at(-1))).toEqual(spec ? [spec] : []);
    expect(recipe.dependencies.install[0]?.run).toMatch(install);
  });
});

describe('the dependency layer', () => {
  test('is the same after a release, or a change of scripts', async () => {
    const at = (version: string, scripts: object) =>
      plan({ ...withPackage({ version, scripts }), 'package-lock.json': { version, packages: { '': { version } } } });
    const before = await at('1.0.0', { test: 'jest' });
    const after = await at('2.0.0', { test: 'jest', prepare: 'husky' });
    expect(after.recipe.dependencies).toEqual(before.recipe.dependencies);
  });

  test("has each workspace's manifest and no source, fixture or excluded package", async () => {
    const found = await plan({
      'pnpm-workspace.yaml': "packages: ['packages/*', '!packages/old']",
      'pnpm-lock.yaml': '',
      'packages/a/package.json': { name: 'a', dependencies: { tool: 'file:../../tools/tool' } },
      'packages/a/index.js': '',
      'packages/a/test/fixtures/package.json': {},
      'packages/old/package.json': {},
      'tools/tool/package.json': { name: 'tool' },
    });
    expect(pathsOf(found)).toEqual([
      '.taskmill/install-packages.mjs',
      'package.json',
      'packages/a/package.json',
      'pnpm-lock.yaml',
      'pnpm-workspace.yaml',
      'tools/tool/package.json',
    ]);
  });

  test("leaves out the author's mirror and tokens", async () => {
    const git = 'git+https://example.invalid/b.git#1';
    const found = await plan({
      '.npmrc': 'registry=https://mirror.invalid\n//mirror.invalid/:_authToken=${TOKEN}\nlegacy-peer-deps=true\n',
      'package-lock.json': {
        dependencies: { a: { resolved: 'https://mirror.invalid/a/-/a-1.0.0.tgz' }, b: { resolved: git } },
      },
    });
    expect(textOf(found, '.npmrc')).toBe('legacy-peer-deps=true\n');
    expect(JSON.parse(textOf(found, 'package-lock.json'))).toEqual({ dependencies: { a: {}, b: { resolved: git } } });
  });

  test('gains the packages that the fix adds, keeps those it removes or upgrades, and is flagged', async () => {
    const fix = withPackage({ dependencies: { added: '1', kept: '2' } });
    const found = await plan(withPackage({ dependencies: { removed: '1', kept: '1' } }), { fix });
    expect(JSON.parse(textOf(found, 'package.json'))).toMatchObject({
      dependencies: { removed: '1', kept: '1', added: '1' },
    });
    expect(found.flags).toEqual(['fix-adds-dependencies']);
    expect(found.recipe.dependencies.install[0]?.run).toContain('--before=2024-03-01');
  });

  test('takes nothing from a fix that adds no package', async () => {
    const base = { 'package-lock.json': { dependencies: { jest: { version: '29.0.0' } } } };
    const fix = { 'package-lock.json': { dependencies: { jest: { version: '29.9.9' } } } };
    expect((await plan(base, { fix })).recipe).toEqual((await plan(base)).recipe);
  });
});

test.each<[ProjectFiles, string]>([
  [{ 'package.json': '{ broken' }, 'invalid-manifest'],
  [{ 'package.json': { name: 'lib' } }, 'no-test-runner'],
])('%j has no recipe', async (files, cause) => {
  expect(await javascript.derive(projectOf(files), [], {})).toMatchObject({ cause });
});

test.each([
  ['npm error code ETARGET', 'package-not-found'],
  ['npm ERR! code ERESOLVE', 'peer-conflict'],
  [
    'npm ERR! cipm can only install packages when your package.json and package-lock.json are in sync',
    'lockfile-out-of-sync',
  ],
  ['error Your lockfile needs to be updated, but yarn was run with `--frozen-lockfile`.', 'lockfile-out-of-sync'],
  [' ERR_PNPM_OUTDATED_LOCKFILE  Cannot install with "frozen-lockfile"', 'lockfile-out-of-sync'],
  ['Error: connect ETIMEDOUT\nnpm ERR! code ELIFECYCLE', 'install-script'],
  [
    'npm error command failed\nnpm error command git --no-replace-objects ls-remote ssh://git@host/a.git',
    'unreachable-download',
  ],
  ['npm ERR! code E503', 'registry-error'],
  ['npm error code ECONNRESET', 'registry-error'],
  ['something new', 'unknown'],
])('the install log %j is %s', (log, cause) => {
  expect(javascript.diagnose({ at: 'dependencies', log })).toBe(cause);
});

test("the place of CI's browser does not reach the tests", async () => {
  const { recipe } = await plan({ '.travis.yml': 'env: [CHROME_BIN=chromium-browser MODE=fast]\nscript: npm test\n' });
  expect(recipe.tests[0]?.env).toEqual({ MODE: 'fast' });
});

test.each([
  [{}, 'yarn@1'],
  [{ a: 'file:packages/a' }, 'npm'],
])("Lerna's packages, where the root depends on %j, are installed by %s", async (dependencies, manager) => {
  const { recipe } = await plan({
    ...withPackage({ dependencies }),
    'lerna.json': {},
    'package-lock.json': { lockfileVersion: 2 },
    'packages/a/package.json': { name: 'a' },
  });
  expect(recipe.evidence.find(({ choice }) => choice === 'package manager')?.value).toBe(manager);
});
