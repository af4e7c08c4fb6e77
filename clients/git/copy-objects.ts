// Copies another git directory's objects into a mirror. Only object files are read, so its hooks and config never run.
import { existsSync } from 'node:fs';
import { link, readdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isFilled, recordSize } from './clones.ts';
import { resolveCommits } from './commits.ts';
import type { Git } from './git.ts';
import { PARTIAL_FILE, readShallow } from './incomplete.ts';

/** Adds what the mirror lacks, from `gitDir` and from its submodules. Nothing is ever taken out of a mirror. */
export async function copyObjects(path: string, git: Git, gitDir: string): Promise<void> {
  const sources = [gitDir, ...(await gitDirsUnder(join(gitDir, 'modules')))];
  for (const source of sources) {
    const packs = await filesIn(join(source, 'objects/pack'));
    if (packs.some((name) => name.endsWith('.promisor')) || existsSync(join(source, PARTIAL_FILE)))
      await writeFile(join(path, PARTIAL_FILE), '');
    // After a gc every pack is new, and linking those too would keep the whole history twice.
    if (!isFilled(path)) await linkPacks(source, packs, path);
    await packMissing(path, git, source);
  }
  await updateShallow(path, git, sources);
  await recordSize(path, git);
}

/** Others may be reading, so the file is never seen half written. */
export async function replaceFile(path: string, content: string): Promise<void> {
  await writeFile(`${path}.new`, content);
  await rename(`${path}.new`, path);
}

async function gitDirsUnder(folder: string): Promise<string[]> {
  const found: string[] = [];
  for (const entry of (await entriesOf(folder)).filter((each) => each.isDirectory())) {
    const path = join(folder, entry.name);
    if (existsSync(join(path, 'HEAD'))) found.push(path, ...(await gitDirsUnder(join(path, 'modules'))));
    else found.push(...(await gitDirsUnder(path)));
  }
  return found;
}

function entriesOf(folder: string) {
  return readdir(folder, { withFileTypes: true }).catch(() => []);
}

async function filesIn(folder: string): Promise<string[]> {
  return (await entriesOf(folder)).filter((entry) => entry.isFile()).map(({ name }) => name);
}

async function linkPacks(source: string, files: string[], path: string): Promise<void> {
  const linkFile = (name: string) => link(join(source, 'objects/pack', name), join(path, 'objects/pack', name));
  for (const pack of files.filter((name) => /^pack-\w+\.pack$/.test(name))) {
    const index = pack.replace(/pack$/, 'idx');
    if (!files.includes(index)) continue;
    // What cannot be linked, as on another disk, is packed afterwards.
    await linkFile(pack)
      .then(() => linkFile(index))
      .catch(() => undefined);
  }
}

/** Copies object by object and does not walk the history, so gaps in a shallow or partial clone do not matter. */
async function packMissing(path: string, git: Git, source: string): Promise<void> {
  const borrowing = { env: { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(source, 'objects')) } };
  const unbounded = { maxBytes: Infinity };
  const check = (format: string) => ['cat-file', '--buffer', `--batch-check=${format}`];
  const all = await git.bytes([...check('%(objectname)'), '--batch-all-objects', '--unordered'], {
    ...borrowing,
    ...unbounded,
  });
  if (all.length === 0) return;
  // Git prints a line for a missing object whatever the format.
  const missing = (await git.text(check(''), { input: all, ...unbounded })).match(/^\w+(?= missing$)/gm);
  if (!missing) return;
  // A damaged object should fail only the candidates that need it, and not the whole repository.
  const described = await git.text(check('%(objecttype) %(objectname)'), {
    input: `${missing.join('\n')}\n`,
    ...borrowing,
    ...unbounded,
  });
  const readable = described.match(/(?<=^(?:commit|tree|blob|tag) )\w+$/gm);
  if (!readable) return;
  const input = `${readable.join('\n')}\n`;
  await git.text(['pack-objects', '--quiet', '--delta-base-offset', join(path, 'objects/pack/pack')], {
    input,
    ...borrowing,
  });
}

/**
 * A commit is marked shallow only if the mirror itself lacks its parent. The mirror may have more than its source does
 * now.
 */
async function updateShallow(path: string, git: Git, sources: string[]): Promise<void> {
  const named = (await Promise.all([path, ...sources].map(readShallow))).flat();
  if (named.length === 0) return;
  const present = [...(await resolveCommits(git, named)).keys()];
  const lines = await git.lines(['rev-list', '--no-walk', '--parents', '--stdin'], {
    input: `${present.join('\n')}\n`,
    env: { GIT_SHALLOW_FILE: '' },
  });
  const known = await resolveCommits(git, lines.join(' ').split(' '));
  const cut = lines.map((line) => line.split(' ')).filter((ids) => ids.some((id) => !known.has(id)));
  await replaceFile(join(path, 'shallow'), cut.map(([id = '']) => `${id}\n`).join(''));
}
