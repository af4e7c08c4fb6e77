import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { packageFile } from './package-files.ts';

/** Writes the files that record what a project's own test command starts. No export carries them. */
export async function bundleWatch(outDir: string): Promise<void> {
  await build({
    entryPoints: [packageFile('ecosystems/javascript/watch/hook.ts')],
    outfile: join(outDir, 'hook.cjs'),
    bundle: true,
    platform: 'node',
    target: 'node4',
    supported: { 'const-and-let': true, arrow: true, 'object-extensions': true },
    banner: { js: '"use strict";' },
  });
  await copyFile(packageFile('ecosystems/shared/watch/record_start.c'), join(outDir, 'record_start.c'));
}
