// Both of Yarn's formats have one block for each package, which starts with the ranges that it meets.
import { releaseFor, remoteOf, splitId, type Releases } from '../specs.ts';
import { addressIn, checksumsIn, isRegistryAddress, type LockChanges, type Locked, type LockFormat } from './format.ts';

const blocksOf = (text: string) => text.replaceAll('\r\n', '\n').split(/^(?=[^\s#])/m);
const fieldOf = (block: string, name: string) => new RegExp(`^  "?${name}"?:? "?([^"\n]*)`, 'm').exec(block)?.[1];

function lockedInClassic(block: string): Locked | undefined {
  const asked = (/^(.*):$/m.exec(block)?.[1] ?? '').replaceAll('"', '').split(', ').map(splitId);
  const resolved = fieldOf(block, 'resolved') ?? '';
  const version = fieldOf(block, 'version');
  const [first] = asked;
  if (!first || !remoteOf(resolved)) return undefined;
  if (asked.some(({ spec }) => remoteOf(spec)) || !(isRegistryAddress(resolved) || resolved.includes('.tgz'))) {
    return { name: first.name, version, remote: resolved };
  }
  return { name: first.spec.startsWith('npm:') ? splitId(first.spec.slice(4)).name : first.name, version };
}

function lockedInBerry(block: string): Locked | undefined {
  const { name, spec } = splitId(fieldOf(block, 'resolution') ?? '');
  const version = fieldOf(block, 'version');
  if (spec.startsWith('npm:')) return { name, version };
  return remoteOf(spec) && { name, version, remote: spec };
}

function askingForReleases(block: string, releases: Releases, protocol: string): string {
  return block.replace(
    /^( {4}"?([^\s":]+)"?:? )"?([^"\n]+)"?$/gm,
    (line, start: string, name: string, spec: string) => {
      const release = releaseFor(releases, { name, spec });
      return release ? `${start}"${protocol}${release}"` : line;
    },
  );
}

function formatOf(
  lockedIn: (block: string) => Locked | undefined,
  protocol: string,
  edit: (block: string, locked: Locked, changes: LockChanges) => string,
): LockFormat {
  return {
    entries: (text) => blocksOf(text).flatMap((block) => lockedIn(block) ?? []),
    edited: (text, changes) =>
      blocksOf(text)
        .map((before) => {
          const locked = lockedIn(before);
          const block = askingForReleases(before, changes.releases, protocol);
          if (locked?.remote) return changes.releases.has(locked.name) ? '' : block;
          return locked ? edit(block, locked, changes) : block;
        })
        .join(''),
  };
}

export const yarn = formatOf(lockedInClassic, '', (block, locked, changes) => {
  const checksums = checksumsIn(changes, locked);
  const shasum = checksums?.shasum ?? /#(\w+)$/.exec(fieldOf(block, 'resolved') ?? '')?.[1];
  return block
    .replace(/^ {2}"?resolved"? .*/m, () => `  resolved "${addressIn(changes, locked)}${shasum ? `#${shasum}` : ''}"`)
    .replace(/^ {2}"?integrity"? .*/m, (line) => (checksums ? `  integrity ${checksums.integrity}` : line));
});

// Berry's checksums are those of its own archives, so it has to work out that of a substitute itself.
const berryBlocks = formatOf(lockedInBerry, 'npm:', (block, locked, changes) =>
  checksumsIn(changes, locked) ? block.replace(/^ {2}checksum: .*\n/m, '') : block,
);

/** Berry writes down an address only where a mirror's is unusual, and again, encoded, in a patch of that package. */
const MIRROR = /(::|%3A%3A)__archiveUrl=[^"#\n]+/g;

export const berry: LockFormat = {
  ...berryBlocks,
  edited: (text, changes) => berryBlocks.edited(text.replace(MIRROR, ''), changes),
};
