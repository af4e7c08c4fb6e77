import { build } from 'esbuild';
import { glob } from 'tinyglobby';
import { OWN_NODE } from './bundle-options.ts';
import { packageFile } from './package-files.ts';

/** Writes each of the ecosystems' programs as one file, which a layer can run with nothing but Node. */
export async function bundlePrograms(outDir: string): Promise<void> {
  await build({
    ...OWN_NODE,
    entryPoints: await glob('ecosystems/*/programs/*.ts', { cwd: packageFile(), absolute: true }),
    outdir: outDir,
    entryNames: '[name]',
  });
}
