import { mkdir, statfs } from 'node:fs/promises';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { stopServices } from '../../infra/services/index.ts';
import type { Settings } from '../../infra/settings.ts';

/** Puts a folder of a home on a disk of its own until the test ends. It takes root. */
export async function mountDisk(settings: Settings, folder: string, gigabytes: number) {
  await mkdir(folder, { recursive: true });
  await execa('mount', ['-t', 'tmpfs', '-o', `size=${gigabytes}g,mode=700`, 'tmpfs', folder]);
  onTestFinished(async () => {
    await stopServices(settings);
    await execa('umount', ['--lazy', folder]);
  });
  const resize = (bytes: number) => execa('mount', ['-o', `remount,size=${bytes}`, folder], { reject: false });
  return {
    async leaveFree(bytes: number): Promise<void> {
      // It fails if something is written in between.
      for (let failed = true; failed;) {
        const { blocks, bfree, bsize } = await statfs(folder);
        ({ failed } = await resize((blocks - bfree) * bsize + bytes));
      }
    },
    restore: () => resize(gigabytes * 2 ** 30),
  };
}
