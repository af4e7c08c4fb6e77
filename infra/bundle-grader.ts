import { copyFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { glob } from 'tinyglobby';
import { BUNDLE, OWN_NODE, PROJECT_NODE, smallZod } from './bundle-options.ts';
import { packageFile } from './package-files.ts';

/** Each exported task embeds the grader, so parts of libraries that it never uses are left out. */
const omitUnused: Plugin = {
  name: 'omit-unused',
  setup(bundler) {
    bundler.onResolve({ filter: /^tap-yaml$/ }, ({ path }) => ({ path, namespace: 'tap-diagnostics' }));
    bundler.onLoad({ filter: /./, namespace: 'tap-diagnostics' }, () => ({
      contents: 'export const parse = () => ({}), stringify = () => ""; export default { parse, stringify };',
    }));
  },
};

const injected = (...names: string[]) =>
  names.map((name) => packageFile('ecosystems/javascript/reporters', `${name}.ts`));

const grader: BuildOptions = {
  ...OWN_NODE,
  entryPoints: { grader: packageFile('grader/main.ts') },
  plugins: [smallZod, omitUnused],
};

const hooks: BuildOptions = {
  ...PROJECT_NODE,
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
  await build({ ...grader, entryPoints: [packageFile('grader/find-copies.ts')], outdir: outDir });
}

/** Writes `grader.mjs`, and beside it the files that it injects into test runners. */
export async function bundleGrader(outDir: string): Promise<void> {
  await Promise.all(
    [grader, hooks, vitestReporter, karmaClient].map((options) => build({ ...BUNDLE, ...options, outdir: outDir })),
  );
  const asWritten = await glob(['ecosystems/*/reporters/*', 'grader/*.c', '!**/*.ts'], { cwd: packageFile() });
  for (const path of asWritten) await copyFile(packageFile(path), join(outDir, basename(path)));
}
