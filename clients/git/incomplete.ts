// What the mirror of a shallow or partial clone lacks. It knows no remote, so git never fetches that.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Git } from './git.ts';
import { readTree } from './tree.ts';

/** Marks a mirror that has been filled from a partial clone. In any other, a needed object that is missing is a fault. */
export const PARTIAL_FILE = 'taskmill-partial';

export const SHALLOW_CLONE = {
  reason: 'shallow-clone',
  why: 'the folder is a shallow clone, and lacks commits that this needs; run "git fetch --unshallow" there, and collect again',
} as const;

export const PARTIAL_CLONE = {
  reason: 'partial-clone',
  why: 'the folder is a partial clone, and lacks files that this needs; run "git fetch --refetch --no-filter" there, and collect again',
} as const;

function pathOf(git: Git): Promise<string> {
  return git.text(['rev-parse', '--absolute-git-dir']);
}

export async function readShallow(gitDir: string): Promise<string[]> {
  return (await readFile(join(gitDir, 'shallow'), 'utf8').catch(() => '')).match(/^[0-9a-f]+$/gm) ?? [];
}

/** The commits of the branches whose parents are missing. Empty if the history is whole. */
export async function cutCommits(git: Git): Promise<Set<string>> {
  const shallow = new Set(await readShallow(await pathOf(git)));
  if (shallow.size === 0) return shallow;
  const roots = await git.lines(['rev-list', '--max-parents=0', '--ignore-missing', '--branches', '--remotes']);
  return new Set(roots.filter((id) => shallow.has(id)));
}

export async function isPartial(git: Git): Promise<boolean> {
  return existsSync(join(await pathOf(git), PARTIAL_FILE));
}

/** Whether a partial clone has left out a file or folder of one of these commits. */
export async function lacksFiles(git: Git, commits: readonly string[]): Promise<boolean> {
  if (commits.length === 0 || !(await isPartial(git))) return false;
  const args = ['rev-list', '--objects', '--no-walk', '--quiet', '--missing=print', '--ignore-missing', '--stdin'];
  return (await git.text(args, { input: `${commits.join('\n')}\n` })) !== '';
}

/** A clone that leaves out only large files lacks few. One that lacks more is too unlike the commit to build from. */
const MAX_MISSING_SHARE = 0.1;

/**
 * Whether a partial clone has left out too much of these commits for a task to be built. `changedFiles` gives the files
 * that the task changes, of which none may be missing.
 */
export async function lacksNeededFiles(
  git: Git,
  commits: readonly string[],
  changedFiles: () => Promise<string[]> | string[],
): Promise<boolean> {
  if (!(await lacksFiles(git, commits))) return false;
  // A commit that lacks a folder cannot be listed.
  const trees = await Promise.all(commits.map((commit) => readTree(git, commit))).catch(() => undefined);
  if (!trees || trees.some(({ missing, paths }) => missing.length > MAX_MISSING_SHARE * paths.length)) return true;
  const changed = new Set(await changedFiles());
  return trees.some(({ missing }) => missing.some((path) => changed.has(path)));
}
