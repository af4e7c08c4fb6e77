import { chmod, mkdir, readdir, readFile, rm, utimes, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { bundleWorkflowCode, DefaultLogger } from '@temporalio/worker';
import { build } from 'esbuild';
import { execa } from 'execa';
import ts from 'typescript';
import { bundleCopySearch, bundleGrader } from './bundle-grader.ts';
import { bundlePrograms } from './bundle-programs.ts';
import { bundleWatch } from './bundle-watch.ts';
import { packageFile } from './package-files.ts';
import { prismaCli } from './prisma-cli.ts';

async function generatePrismaClient(): Promise<void> {
  await execa(process.execPath, [prismaCli.script, 'generate'], prismaCli.options);
}

const FOR_NODE = { bundle: true, format: 'esm', platform: 'node', target: 'node20.19', packages: 'external' } as const;

async function bundleCli(): Promise<void> {
  const { metafile } = await build({
    ...FOR_NODE,
    absWorkingDir: packageFile(),
    entryPoints: ['cli/main.ts'],
    outdir: 'dist/cli',
    // Keeps dynamic imports lazy, so that a reading command never loads the worker.
    splitting: true,
    // Every command needs it, and Node takes a fifth of a second to load its hundred files one by one.
    alias: { zod: fileURLToPath(import.meta.resolve('zod')) },
    metafile: true,
  });
  await makeExecutable('dist/cli/main.js');

  // A running command may still import an earlier build's chunks, so they go only when a package is made.
  if (process.env.npm_lifecycle_event !== 'prepare') return;
  for (const name of await readdir('dist/cli')) {
    if (!(`dist/cli/${name}` in metafile.outputs)) await rm(`dist/cli/${name}`);
  }
}

async function makeExecutable(path: string): Promise<void> {
  const code = await readFile(path, 'utf8');
  if (!code.startsWith('#!')) await writeFile(path, `#!/usr/bin/env node\n${code}`);
  await chmod(path, 0o755);
}

async function bundleLibrary(): Promise<void> {
  await build({ ...FOR_NODE, absWorkingDir: packageFile(), entryPoints: ['library/index.ts'], outdir: 'dist/library' });
  // These two spell out their types, so their declarations need no check of the whole project.
  for (const name of ['index', 'types']) {
    const { outputText } = ts.transpileDeclaration(await readFile(`library/${name}.ts`, 'utf8'), {});
    await writeFile(`dist/library/${name}.d.ts`, outputText.replaceAll('./types.ts', './types.js'));
  }
}

async function bundleGate(): Promise<void> {
  await build({
    ...FOR_NODE,
    absWorkingDir: packageFile(),
    entryPoints: ['infra/services/temporal-gate.ts'],
    outdir: 'dist',
  });
}

async function bundleBrowser(): Promise<void> {
  await build({
    absWorkingDir: packageFile('web', 'browser'),
    entryPoints: ['main.ts', 'style.css', 'report.css', 'icon.svg'],
    outdir: packageFile('dist', 'web'),
    bundle: true,
    minify: true,
    format: 'esm',
    loader: { '.svg': 'copy' },
  });
}

async function bundleWorkflows(): Promise<void> {
  const { code } = await bundleWorkflowCode({
    workflowsPath: packageFile('workflows/index.ts'),
    logger: new DefaultLogger('WARN'),
  });
  await writeFile('dist/workflows.js', code);
}

const startedAt = new Date();
process.chdir(packageFile());
await mkdir('dist', { recursive: true });
await generatePrismaClient();
await Promise.all([
  bundleCli(),
  bundleLibrary(),
  bundleGate(),
  bundleBrowser(),
  bundleWorkflows(),
  bundleGrader('dist/grader'),
  bundleCopySearch('dist'),
  bundleWatch('dist/watch'),
  bundlePrograms('dist/programs'),
]);

// setup.sh compares sources with this file. It is dated from the start, so an edit during the build counts as newer.
await writeFile('dist/.built', '');
await utimes('dist/.built', startedAt, startedAt);
