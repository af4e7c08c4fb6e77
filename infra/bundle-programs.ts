import { readFile } from 'node:fs/promises';
import { build, type Plugin } from 'esbuild';
import { glob } from 'tinyglobby';
import { packageFile } from './package-files.ts';

/** Exports carry these programs, and only through a namespace import can esbuild drop the unused parts of zod. */
const smallZod: Plugin = {
  name: 'small-zod',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      return { loader: 'ts', contents: source.replace("{ z } from 'zod'", "* as z from 'zod'") };
    });
  },
};

/** Writes each of the ecosystems' programs as one file, which a layer can run with nothing but Node. */
export async function bundlePrograms(outDir: string): Promise<void> {
  await build({
    entryPoints: await glob('ecosystems/*/programs/*.ts', { cwd: packageFile(), absolute: true }),
    outdir: outDir,
    entryNames: '[name]',
    outExtension: { '.js': '.mjs' },
    bundle: true,
    minify: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    banner: { js: 'import{createRequire as __require}from"node:module";const require=__require(import.meta.url);' },
    plugins: [smallZod],
    logLevel: 'error',
  });
}
