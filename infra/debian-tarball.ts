import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { UsageError } from '../core/domain/errors.ts';
import { shellWords } from '../core/util/shell.ts';
import { withLock } from './lock.ts';
import { canUseApt, findPrograms, installWithApt, run, type Say } from './programs.ts';
import type { Settings } from './settings.ts';

// These make every later install quicker and smaller, and Debian's official slim images have the like.
const APT_OPTIONS = [
  'Acquire::Languages "none"',
  'APT::Keep-Downloaded-Packages "false"',
  'Dir::Cache::pkgcache ""',
  'Dir::Cache::srcpkgcache ""',
];
const DPKG_OPTIONS = [
  'force-unsafe-io',
  // Java's packages link into the folders of manual pages, so those stay.
  ...['doc/*', 'info/*', 'locale/*/*', 'man/*/*'].map((files) => `path-exclude=/usr/share/${files}`),
  'path-include=/usr/share/doc/*/copyright',
];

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
        // mmdebstrap itself needs what apt downloads, so these come last.
        `--customize-hook=${shellWords('printf', '%s;\\n', ...APT_OPTIONS)} > "$1/etc/apt/apt.conf.d/slim"`,
        '--customize-hook=rm -f "$1"/var/cache/apt/*.bin',
        ...DPKG_OPTIONS.map((option) => `--dpkgopt=${option}`),
        ...['bookworm', draft],
      ],
      { reason: 'registry-error', failure: 'Check that apt can reach Debian, as mmdebstrap failed', stdin: 'ignore' },
    );
    await rename(draft, path);
  });
  return path;
}
