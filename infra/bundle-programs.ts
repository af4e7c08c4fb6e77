import { build } from 'esbuild';
import { glob } from 'tinyglobby';
import { packageFile } from './package-files.ts';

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
    logLevel: 'error',
  });
}
