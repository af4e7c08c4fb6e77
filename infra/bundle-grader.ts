import { copyFile, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { glob } from 'tinyglobby';
import { packageFile } from './package-files.ts';

/** Each exported task embeds the grader, so parts of libraries that it never uses are left out. */
const omitUnused: Plugin = {
  name: 'omit-unused',
  setup(bundler) {
    // Only through a namespace import can esbuild see which parts of zod are used.
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')).replace("import { z } from 'zod'", "import * as z from 'zod'"),
      loader: 'ts',
    }));
    bundler.onResolve({ filter: /^tap-yaml$/ }, ({ path }) => ({ path, namespace: 'tap-diagnostics' }));
    bundler.onLoad({ filter: /./, namespace: 'tap-diagnostics' }, () => ({
      contents: 'export const parse = () => ({}), stringify = () => ""; export default { parse, stringify };',
    }));
  },
};

const injected = (...names: string[]) =>
  names.map((name) => packageFile('ecosystems/javascript/reporters', `${name}.ts`));

const COMMON: BuildOptions = { bundle: true, minify: true, platform: 'node', logLevel: 'error' };

const grader: BuildOptions = {
  entryPoints: { grader: packageFile('grader/main.ts') },
  format: 'esm',
  target: 'node20',
  outExtension: { '.js': '.mjs' },
  banner: { js: 'import{createRequire as __require}from"node:module";const require=__require(import.meta.url);' },
  plugins: [omitUnused],
};

// These run on the project's Node. The target makes the build refuse syntax that Node 4 lacks, such as destructuring.
const hooks: BuildOptions = {
  entryPoints: injected(
    'ava',
    'jasmine',
    'jest',
    'jest-legacy',
    'karma',
    'lab',
    'mocha',
    'node-tap',
    'node-test',
    'nodeunit',
    'qunit',
    'tape',
    'tsc',
    'tsd',
    'uvu',
    'vows',
  ),
  format: 'cjs',
  target: 'node4',
  // Node 4 has these in strict mode.
  supported: { 'const-and-let': true, class: true, 'for-of': true, arrow: true, 'object-extensions': true },
  outExtension: { '.js': '.cjs' },
  banner: { js: '"use strict";' },
  footer: { js: 'module.exports=module.exports.default||{};' },
};

const vitestReporter: BuildOptions = {
  entryPoints: injected('vitest'),
  format: 'esm',
  target: 'node12',
  outExtension: { '.js': '.mjs' },
};

const karmaClient: BuildOptions = { entryPoints: injected('karma-client'), format: 'iife', target: 'es2020' };

/** Writes `find-copies.mjs`. It runs in the same images, but no export carries it. */
export async function bundleCopySearch(outDir: string): Promise<void> {
  await build({ ...grader, ...COMMON, entryPoints: [packageFile('grader/find-copies.ts')], outdir: outDir });
}

/** Writes `grader.mjs`, and beside it the files that it injects into test runners. */
export async function bundleGrader(outDir: string): Promise<void> {
  await Promise.all(
    [grader, hooks, vitestReporter, karmaClient].map((options) => build({ ...options, ...COMMON, outdir: outDir })),
  );
  const asWritten = await glob(['ecosystems/*/reporters/*', 'grader/*.c', '!**/*.ts'], { cwd: packageFile() });
  for (const path of asWritten) await copyFile(packageFile(path), join(outDir, basename(path)));
}
