// Runs the real tools on the suites in ecosystems/*/reports/, and saves what they write.
//   node --import tsx test/ecosystems/readers/record.ts [--collection NAME] [SUITE…]
// With no SUITE it records all. It collects the examples that it needs, unless a collection that has them is named.
import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, realpath, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { execa } from 'execa';
import { stringify } from 'yaml';
import { z } from 'zod';
import { PRIVATE_NODE_PREFIX, Recipe, WORKDIR } from '../../../core/image/recipe.ts';
import { bundleGrader } from '../../../infra/bundle-grader.ts';
import { packageFile } from '../../../infra/package-files.ts';
import { installed } from '../../grader/harness.ts';
import { EXAMPLES } from '../../support/examples/index.ts';
import { writeExample } from '../../support/examples/repository.ts';
import type { RecorderJob } from './recorder.ts';
import { type Files, Recording } from './recording.ts';
import { findSuites, type Suite } from './suites.ts';

const TASKMILL = packageFile('dist/cli/main.js');
const FROM_STDIN = ['--input-type=module', '-'];
const Details = z.object({ environment: z.object({ recipe: Recipe }) });

const { values, positionals } = parseArgs({ options: { collection: { type: 'string' } }, allowPositionals: true });
// In lower case, since TRX reports write paths that way and the folder's name must be found in them.
const scratch = join(await realpath(tmpdir()), `taskmill-record-${randomUUID()}`);

async function bundleReporters(): Promise<Files> {
  const folder = join(scratch, 'grader');
  await bundleGrader(folder);
  const reporters: Files = {};
  for (const name of await readdir(folder)) reporters[name] = await readFile(join(folder, name), 'utf8');
  return reporters;
}

/** One script, so that it can reach a container through standard input. */
async function recorderFor(suite: Suite, place: Pick<RecorderJob, 'base' | 'build' | 'command'>): Promise<string> {
  const { files, substitutes, version } = suite;
  const job: RecorderJob = { ...place, reporters, files, substitutes, version };
  const { outputFiles } = await build({
    entryPoints: [packageFile('test/ecosystems/readers/recorder.ts')],
    bundle: true,
    write: false,
    format: 'esm',
    platform: 'node',
    define: { JOB: JSON.stringify(job) },
    banner: { js: 'const require = (await import("node:module")).createRequire("/");' },
  });
  return outputFiles[0]!.text;
}

async function runRecorder(suite: Suite): Promise<string> {
  const { runsIn } = suite;
  if ('example' in runsIn) {
    const task = [values.collection ?? (await collectExample(runsIn.example)), `example__${runsIn.example}-2`];
    const shown = await execa(process.execPath, [TASKMILL, 'show', ...task, '--json']);
    const { recipe } = Details.parse(JSON.parse(shown.stdout)).environment;
    const command = recipe.tests.find(({ runner }) => runner === suite.runner);
    if (!command) throw new Error(`The example ${runsIn.example} does not use ${suite.runner}`);
    const input = await recorderFor(suite, { base: '', build: recipe.build, command });
    const shell = [TASKMILL, 'shell', ...task, '--', `${PRIVATE_NODE_PREFIX}/bin/node`, ...FROM_STDIN];
    return (await execa(process.execPath, shell, { input, stderr: 'inherit' })).stdout;
  }

  const { npm, ...place } = runsIn;
  const base = join(scratch, suite.name);
  await mkdir(base + WORKDIR, { recursive: true });
  const input = await recorderFor(suite, { ...place, base });
  const modules = npm && (await realpath(await installed(npm.packages, npm.before)));
  if (modules) await symlink(modules, join(base + WORKDIR, 'node_modules'));
  const options = { input, stderr: 'inherit', env: { PATH: process.env.PATH, HOME: base }, extendEnv: false } as const;
  const { stdout } = await execa(process.execPath, FROM_STDIN, options);
  return modules ? stdout.replaceAll(modules, `${WORKDIR}/node_modules`) : stdout;
}

/** Gives the name of a new collection that holds the example's task. */
async function collectExample(name: string): Promise<string> {
  const example = new Map(EXAMPLES).get(name);
  if (!example) throw new Error(`There is no example ${name}`);
  const collection = `reports-${randomUUID().slice(0, 8)}`;
  const folder = join(scratch, collection);
  await writeExample(folder, example);
  const options = ['--repeats', '1', '--repo', `example/${name}=${folder}`];
  await execa(process.execPath, [TASKMILL, 'collect', collection, ...options], { stdio: 'inherit' });
  return collection;
}

const reporters = await bundleReporters();
try {
  const suites = findSuites();
  const unknown = positionals.filter((name) => !suites.some((suite) => suite.name === name));
  if (unknown.length > 0) throw new Error(`There is no suite ${unknown.join(', ')}`);
  for (const suite of suites.filter(({ name }) => positionals.length === 0 || positionals.includes(name))) {
    const recording = Recording.parse(JSON.parse(await runRecorder(suite)));
    await writeFile(suite.recordingPath, stringify(recording, { lineWidth: 0 }));
    await rm(suite.reasonPath, { force: true });
    console.log(`Recorded ${suite.name}`);
  }
} finally {
  await rm(scratch, { recursive: true });
}
