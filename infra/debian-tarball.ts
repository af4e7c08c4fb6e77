import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { UsageError } from '../core/domain/errors.ts';
import { withLock } from './lock.ts';
import { canUseApt, findPrograms, installWithApt, run, type Say } from './programs.ts';
import type { Settings } from './settings.ts';

export function debianTarballPath(settings: Settings): string {
  return join(settings.cache, `debian-12-${process.arch}.tar`);
}

/** A minimal Debian 12 file system. It is made once from Debian's packages, and shared by all of a user's homes. */
export async function ensureDebianTarball(settings: Settings, say: Say): Promise<string> {
  const path = debianTarballPath(settings);
  await withLock(path, async () => {
    if (existsSync(path)) return;
    if (findPrograms('mmdebstrap').length === 0) {
      if (!canUseApt()) throw new UsageError('Install mmdebstrap, or let Docker reach a registry for the base image.');
      await installWithApt('mmdebstrap', settings, say);
    }
    say('Making a Debian 12 file system with mmdebstrap');
    const draft = `${path}.new`;
    await run(
      [
        'mmdebstrap',
        ...['--variant=minbase', '--include=ca-certificates', '--format=tar'],
        // Both make every later install quicker, and Debian's official images have them too.
        ...['--aptopt=Acquire::Languages "none"', '--dpkgopt=force-unsafe-io'],
        ...['bookworm', draft],
      ],
      { reason: 'registry-error', failure: 'Check that apt can reach Debian, as mmdebstrap failed', stdin: 'ignore' },
    );
    await rename(draft, path);
  });
  return path;
}
