import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { PROJECT_NODE } from './bundle-options.ts';
import { packageFile } from './package-files.ts';

/** Writes the files that record what a project's own test command starts. No export carries them. */
export async function bundleWatch(outDir: string): Promise<void> {
  await build({ ...PROJECT_NODE, entryPoints: [packageFile('ecosystems/javascript/watch/hook.ts')], outdir: outDir });
  await copyFile(packageFile('ecosystems/shared/watch/record_start.c'), join(outDir, 'record_start.c'));
}
