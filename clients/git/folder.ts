// The only commands that run in a user's folder. They read refs and paths, so its hooks and settings never act.
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Fault } from '../../core/domain/errors.ts';
import { gitIn } from './git.ts';

export interface Folder {
  /** Holds `objects`, and `shallow` if the history is cut short. */
  gitDir: string;
  origin: string | undefined;
}

export async function inspectFolder(folder: string): Promise<Folder> {
  if (!(await stat(folder).catch(() => undefined))?.isDirectory())
    throw new Fault('git-error', `${folder} is not a folder`);
  const git = gitIn(folder);
  const [gitDir = '', prefix] = await git.lines(['rev-parse', '--git-common-dir', '--show-prefix']);
  if (prefix) throw new Fault('git-error', `${folder} is inside a git repository, and not the top of one`);
  return { gitDir: resolve(folder, gitDir), origin: (await git.text(['config', 'remote.origin.url'])) || undefined };
}

const USUAL_DEFAULTS = ['main', 'master', 'trunk', 'develop'];

/** Its branches, tags and pull request heads by ref name, with `origin`'s branches under refs/remotes/origin. */
export async function readFolderRefs(folder: string): Promise<{ refs: Map<string, string>; defaultBranch: string }> {
  const git = gitIn(folder);
  const patterns = ['refs/heads', 'refs/remotes/origin', 'refs/tags', 'refs/pull/*/head'];
  const refs = new Map<string, string>();
  let originHead: string | undefined;
  for (const line of await git.lines(['for-each-ref', '--format=%(refname) %(objectname) %(symref)', ...patterns])) {
    const [name = '', id = '', target] = line.split(' ');
    if (name === 'refs/remotes/origin/HEAD') originHead = target;
    else refs.set(name, id);
  }
  // A bare repository's HEAD is its default branch. In a work tree it is whatever is being worked on.
  const current = await git.text(['symbolic-ref', '-q', 'HEAD']);
  const isBare = (await git.text(['rev-parse', '--is-bare-repository'])) === 'true';
  const usual = USUAL_DEFAULTS.flatMap((name) => [`refs/heads/${name}`, `refs/remotes/origin/${name}`]);
  const named = [originHead, ...(isBare ? [current] : []), ...usual, current];
  const head = [...named, ...refs.keys()].find((name) => name && refs.has(name) && isBranch(name));
  return { refs, defaultBranch: branchName(head ?? '') };
}

export function isBranch(ref: string): boolean {
  return branchName(ref) !== ref;
}

export function branchName(ref: string): string {
  return ref.replace(/^refs\/(heads|remotes\/origin)\//, '');
}

/** A clone has a branch twice, its own and `origin`'s, and either may be ahead. */
export function tipsOf(refs: ReadonlyMap<string, string>, branch: string): string[] {
  return [`refs/heads/${branch}`, `refs/remotes/origin/${branch}`].flatMap((ref) => refs.get(ref) ?? []);
}
