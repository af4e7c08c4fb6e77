import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import type { Files } from '../../cli/demo/repository-writer.ts';
import { companyVariables } from '../support/company.ts';
import { isChosen } from '../support/examples/choice.ts';
import { useFolders } from '../support/folders.ts';
import { squash, testOf } from '../support/library.ts';
import { list, details, succeed, uniqueName } from '../support/taskmill.ts';

interface Example {
  files: Files;
  /** A package, and the command of it that writes the lockfile. */
  lock?: string[];
  /** Committed after the lockfile. */
  later?: Files;
  start?: string;
  expected: { node: string; origins: string[] };
}

const { newFolder, newRepository } = useFolders();
const env = await companyVariables(newFolder());
const manifest = (fields: object) =>
  JSON.stringify({ private: true, version: '1.0.0', scripts: { test: 'node --test' }, ...fields });
const dependencies = { ms: '2.1.3' };
const AT_ONCE = { node: '22', origins: ['derived'] };

const sourceOf = (unit: string) =>
  `var ms = require('ms');\nmodule.exports = function (n) { return ms(n + '${unit}'); };\n`;
const single = (fields: object = {}): Files => ({
  'package.json': manifest({ name: 'lib', dependencies, ...fields }),
  'lib/index.js': sourceOf('m'),
  'test/loads.test.js': testOf("test('loads', () => require('../lib'));"),
});

/** The test reaches the fix only through the link between two packages. */
const workspace = (range: string, root: object, lib: object = {}): Files => ({
  'package.json': manifest({ name: 'root', devDependencies: { lib: range }, ...root }),
  'lib/package.json': manifest({ name: 'lib', dependencies, scripts: {}, ...lib }),
  'lib/index.js': sourceOf('m'),
  'test/loads.test.js': testOf("test('loads', () => require('lib'));"),
});

const EXAMPLES: Record<string, Example> = {
  'npm-stale-lockfile': {
    files: single({ dependencies: {} }),
    lock: ['npm@10.9.2', 'npm', 'install'],
    later: single(),
    expected: { node: '22', origins: ['derived', 'repair loose-lockfile, after lockfile-out-of-sync'] },
  },
  'npm-workspace-build': {
    files: workspace(
      '1.0.0',
      { workspaces: ['lib'] },
      { exports: './dist/index.js', scripts: { build: 'mkdir -p dist && cp index.js dist' } },
    ),
    lock: ['npm@10.9.2', 'npm', 'install'],
    expected: { node: '22', origins: ['derived', 'repair build-first, after needs-build'] },
  },
  'yarn-workspace': {
    files: workspace('1.0.0', { workspaces: ['lib'] }),
    lock: ['yarn@1.22.22', 'yarn', 'install'],
    expected: AT_ONCE,
  },
  'berry-workspace': {
    files: workspace('workspace:^', { workspaces: ['lib'], packageManager: 'yarn@4.5.3' }),
    lock: ['@yarnpkg/cli-dist@4.5.3', 'yarn', 'install', '--no-immutable', '--mode=update-lockfile'],
    expected: AT_ONCE,
  },
  'pnpm-workspace': {
    files: { ...workspace('workspace:*', {}), 'pnpm-workspace.yaml': 'packages: [lib]\n' },
    lock: ['pnpm@9.15.0', 'pnpm', 'install', '--lockfile-only', '--no-frozen-lockfile'],
    expected: AT_ONCE,
  },
  // Every later Mocha that the range allows needs a newer Node.
  'old-without-lockfile': {
    files: {
      ...single({ dependencies: { ms: '0.7.1' }, devDependencies: { mocha: '>=2' }, scripts: { test: 'mocha -b' } }),
      'test/loads.test.js': "it('loads', function () { require('../lib'); });\n",
    },
    start: '2016-03-01T00:00:00Z',
    expected: { node: '4', origins: ['derived'] },
  },
};

async function write(name: string, { files, lock, later, start }: Example): Promise<string> {
  const repository = await newRepository(start);
  await repository.commit('Start', { ...files, '.gitignore': 'node_modules\n.yarn\n.pnp.*\ndist\n' });
  if (lock) {
    await execa('npm', ['exec', '--yes', `--package=${lock[0]!}`, '--', ...lock.slice(1)], { cwd: repository.folder });
    await rm(join(repository.folder, 'node_modules'), { recursive: true, force: true });
    await repository.commit('Lock', later ?? {});
  }
  const check = `require('assert').equal(require('${'lib/package.json' in files ? 'lib' : '../lib'}')(1), 1000)`;
  await squash(repository, 2, {
    'lib/index.js': sourceOf('s'),
    'test/seconds.test.js': start
      ? `it('counts seconds', function () { ${check}; });\n`
      : testOf(`test('counts seconds', () => ${check});`),
  });
  return `example/${name}=${repository.folder}`;
}

const collection = uniqueName('managers');
const chosen = Object.entries(EXAMPLES).filter(([name]) => isChosen(name, ['npm-workspace-build']));

beforeAll(async () => {
  const repositories: string[] = [];
  for (const [name, example] of chosen) repositories.push(await write(name, example));
  await succeed(['collect', collection, '--repeats', '1', '--repo', ...repositories], env);
});

test.each(chosen)('%s builds and flips', async (name, { expected }) => {
  const id = `example__${name}-2`;
  expect(await list(collection, '--id', id), await succeed(['show', collection, id])).toMatchObject([
    {
      outcome: 'accepted',
      failToPass: ['test/seconds.test.js > counts seconds'],
      passToPass: ['test/loads.test.js > loads'],
    },
  ]);
  const { environment, builds } = await details(collection, id);
  expect({ node: environment.recipe.toolchain.version, origins: builds.map(({ origin }) => origin) }).toEqual(expected);
});
