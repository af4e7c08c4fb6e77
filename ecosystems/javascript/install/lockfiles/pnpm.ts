// In each of pnpm's formats, a package is a block with a `resolution` under a key that is indented once.
import semver from 'semver';
import { remoteOf, type Releases } from '../specs.ts';
import { addressIn, checksumsIn, isRegistryAddress, type Locked, type LockFormat } from './format.ts';

/** `/name/1.0.0_peers` up to format 5, `/name@1.0.0(peers)` in 6, and `name@1.0.0` since. */
const KEY = /^ {2}['"]?\/?((?:@[^/]+\/)?[^/@]+)[/@]([^_('":\n]*)/;

const blocksOf = (text: string) => text.split(/^(?= {0,2}\S)/m);
const fieldOf = (block: string, name: string) => new RegExp(`^ {4}${name}: ['"]?([^'"\\s]+)`, 'm').exec(block)?.[1];
const inResolution = (name: string) => new RegExp(`(?<=(?:[{,]| {5}) ?${name}: )[^\\s,}]+`);

function lockedIn(block: string): Locked | undefined {
  if (!/^ {4}resolution:/m.test(block)) return undefined;
  const key = KEY.exec(block);
  const name = fieldOf(block, 'name') ?? key?.[1];
  const version = semver.valid(fieldOf(block, 'version') ?? key?.[2]) ?? undefined;
  const [repo, tarball] = ['repo', 'tarball'].map((field) => inResolution(field).exec(block)?.[0].replace(/['"]/g, ''));
  if (!name) return undefined;
  if (repo) return { name, version, remote: repo.replace(/^http/, 'git+http') };
  if (tarball && remoteOf(tarball) && !isRegistryAddress(tarball)) return { name, version, remote: tarball };
  return version && !/\bfile:|type: directory/.test(block) ? { name, version } : undefined;
}

/** pnpm finds the entry of the release missing, makes it, and drops the one that nothing refers to any more. */
function askingForReleases(text: string, releases: Releases): string {
  return text.replace(/^( {6}'?([^\s':]+)'?: )(?![\d'/^~*<>=])\S+\/\S+$/gm, (line, start: string, name: string) =>
    releases.has(name) ? `${start}${releases.get(name) ?? ''}` : line,
  );
}

export const pnpm: LockFormat = {
  entries: (text) => blocksOf(text).flatMap((block) => lockedIn(block) ?? []),
  edited: (text, changes) =>
    blocksOf(askingForReleases(text, changes.releases))
      .map((block) => {
        const locked = lockedIn(block);
        if (!locked || locked.remote) return block;
        return block
          .replace(inResolution('tarball'), () => addressIn(changes, locked))
          .replace(inResolution('integrity'), (integrity) => checksumsIn(changes, locked)?.integrity ?? integrity);
      })
      .join(''),
};
