// Every repository is read through a bare repository of our own, which has no hooks, settings or work tree.
// It is never repacked or pruned, so a commit stays in it when its source is rewritten.
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { Fault } from '../../core/domain/errors.ts';
import { withLock } from '../../infra/lock.ts';
import type { GitHub } from '../github/client.ts';
import { addUser, clonesUsedBy, removeUser, type CloneUser } from './clone-users.ts';
import { clonePath, clonePaths, clonesFolder, isFilled, recordSize, recordUse } from './clones.ts';
import { readCommits, resolveCommits } from './commits.ts';
import { copyObjects, replaceFile } from './copy-objects.ts';
import { inspectFolder, readFolderRefs } from './folder.ts';
import { configEnv, gitIn, NO_USER_CONFIG, type Git } from './git.ts';

export interface Source extends Partial<CloneUser> {
  folder: string | null;
  facts: { cloneUrl: string | null } | null;
  /** It is read with no credentials at all, into a mirror of its own. */
  isAnonymous?: boolean;
}

interface Wanted {
  commits: string[];
  pulls: number[];
  /** A folder is read again in any case, as it may have got files that it lacked. */
  isFresh?: boolean;
}

const ALTERNATES = 'objects/info/alternates';
const NO_SUCH_COMMIT = /not our ref|unadvertised object|couldn't find remote ref/;

export interface Mirrors {
  /** Copies what is new in a folder, and its refs. */
  ofFolder(folder: string, user?: CloneUser): Promise<{ git: Git; refs: Map<string, string>; defaultBranch: string }>;
  /** Fetches the branches, the tags and these pull requests, unless all of `commits` are there already. */
  having(source: Source, wanted: Wanted, signal?: AbortSignal): Promise<Git>;
  /** Fails as a fetch would if the repository cannot be read without credentials. */
  checkPublic(url: string, signal: AbortSignal): Promise<void>;
  /** Adds a git folder's objects to the mirror that had this name on another machine. Returns its path. */
  restore(name: string, gitDir: string): Promise<string>;
  /** A mirror, and the newest commit of a branch. The mirror is brought up to date unless it `mayBeStale`. */
  atTip(
    source: Source,
    branch: string,
    signal: AbortSignal,
    options?: { mayBeStale: boolean },
  ): Promise<{ git: Git; tip: string }>;
}

/** `authorities` is a file of certificate authorities to trust in place of git's own. */
export function createMirrors(home: string, github: GitHub, authorities?: string): Mirrors {
  function changeAt<T>(path: string, work: (git: Git) => Promise<T>): Promise<T> {
    return withLock(path, async () => {
      await mkdir(path, { recursive: true });
      const git = gitIn(path, { ...NO_USER_CONFIG, GIT_DIR: path }, () => recordUse(path));
      if (!existsSync(join(path, 'objects', 'info'))) await git.text(['init', '--quiet', '--bare', '--template=']);
      await stopBorrowing(path, git);
      return work(git);
    });
  }

  /**
   * Mirrors that only link to a folder's objects are all filled at once, as a folder may be rewritten before its next
   * use.
   */
  async function migrateLinkedMirrors(): Promise<void> {
    for (const path of (await clonePaths(home)).filter((each) => existsSync(join(each, ALTERNATES)))) {
      // One that fails is filled again when it is needed, and the failure is reported then.
      await changeAt(path, () => Promise.resolve()).catch(() => undefined);
    }
  }
  let migration: Promise<void> | undefined;

  async function change<T>(source: Source, work: (path: string, git: Git) => Promise<T>): Promise<T> {
    await (migration ??= migrateLinkedMirrors());
    const path = clonePath(home, source.folder ?? `${source.isAnonymous ? 'anonymous ' : ''}${urlOf(source)}`);
    const user = userOf(source);
    return changeAt(path, async (git) => {
      if (user) await addUser(path, user);
      return work(path, git);
    });
  }

  const ofFolder: Mirrors['ofFolder'] = (folder, user) =>
    change({ ...user, folder, facts: null }, async (path, git) => ({ git, ...(await copyFolder(path, git, folder)) }));

  const having: Mirrors['having'] = (source, { commits, pulls, isFresh }, signal) =>
    change(source, async (path, git) => {
      const { folder } = source;
      async function missing(): Promise<string[]> {
        const present = await resolveCommits(git, commits);
        return commits.filter((commit) => !present.has(commit));
      }
      if (isFilled(path) && !(folder && isFresh) && (await missing()).length === 0) return git;

      if (!folder) await fetchRefs(path, git, source, pulls, signal);
      else if (existsSync(folder) || !isFilled(path)) await copyFolder(path, git, folder);
      if ((await missing()).length > 0) await inherit(path, git, source);
      if (!folder) for (const commit of await missing()) await fetchCommit(path, git, source, commit, signal);
      return git;
    });

  const atTip: Mirrors['atTip'] = async (source, branch, signal, options) => {
    const git = await change(source, async (path, mirror) => {
      if (options?.mayBeStale && isFilled(path)) return mirror;
      await (source.folder ? copyFolder(path, mirror, source.folder) : fetchRefs(path, mirror, source, [], signal));
      return mirror;
    });
    const tips = await resolveCommits(git, [`refs/heads/${branch}`, `refs/remotes/origin/${branch}`]);
    const [newest] = await readCommits(git, [...tips.values()], ['-1']);
    if (!newest) throw new Fault('git-error', `the repository has no branch ${branch}`);
    return { git, tip: newest.id };
  };

  /** Copies in the mirrors that a repository had under an earlier path or name. */
  async function inherit(path: string, git: Git, source: Source): Promise<void> {
    const user = userOf(source);
    if (!user || user.isForSubmodule) return;
    for (const earlier of (await clonesUsedBy(home, user)).filter((each) => each !== path)) {
      await copyObjects(path, git, earlier);
      await removeUser(earlier, user);
    }
  }

  /**
   * Git would give each branch and tag a file of its own, which fails on macOS where two names differ only in case. So
   * they are fetched by id, and their names go in one file.
   */
  async function fetchRefs(path: string, git: Git, source: Source, pulls: number[], signal?: AbortSignal) {
    const url = urlOf(source);
    const remote = await remoteGit(path, url, source.isAnonymous ?? false);
    const lines = await remote.lines(['ls-remote', '--heads', '--tags', '--refs', '--', url], { signal });
    const refs = new Map(lines.map((line) => line.split('\t').reverse() as [name: string, id: string]));
    // As a pattern, the ref of a pull request may be missing without failing the fetch.
    const heads = pulls.map((number) => `+refs/pull/${number}/head*:refs/pull/${number}/head*`);
    await fetch(path, git, source, [...new Set(refs.values()), ...heads], signal);
    await writeRefs(path, refs);
  }

  /** Fetches a commit by its id. After a force-push no ref points to it, but GitHub may still have it. */
  async function fetchCommit(path: string, git: Git, source: Source, commit: string, signal?: AbortSignal) {
    if (!/^[0-9a-f]{40}$/.test(commit)) return;
    await fetch(path, git, source, [commit], signal).catch((error: unknown) => {
      if (!(error instanceof Fault && NO_SUCH_COMMIT.test(error.message))) throw error;
    });
  }

  async function fetch(path: string, git: Git, source: Source, refspecs: string[], signal?: AbortSignal) {
    const url = urlOf(source);
    await removeLeftovers(path);
    const remote = await remoteGit(path, url, source.isAnonymous ?? false);
    const options = ['--progress', '--no-tags', '--no-write-fetch-head', '--stdin'];
    if (refspecs.length > 0)
      await remote.text(['fetch', ...options, '--', url], { input: `${refspecs.join('\n')}\n`, signal });
    await recordSize(path, git);
  }

  async function remoteGit(path: string, url: string, isAnonymous: boolean): Promise<Git> {
    const config = { ...(!isAnonymous && github.gitConfig(url)), 'gc.auto': '0', 'maintenance.auto': 'false' };
    const gitWith = (more: Record<string, string>) =>
      gitIn(path, {
        GIT_DIR: path,
        GIT_ALLOW_PROTOCOL: 'https:http',
        ...(authorities && { GIT_SSL_CAINFO: authorities }),
        // The user's settings and .netrc may hold credentials too.
        ...(isAnonymous && { ...NO_USER_CONFIG, HOME: path }),
        ...configEnv({ ...config, ...more }),
      });
    // The user's `insteadOf` may lead to a mirror, which is followed, or to SSH, where the token is of no use and a
    // worker cannot answer a prompt. Git takes the rule with the longest match.
    const staysOnHttp = /^https?:/.test(await gitWith({}).text(['ls-remote', '--get-url', '--', url]));
    return gitWith(staysOnHttp ? {} : { [`url.${url}.insteadOf`]: url });
  }

  const checkPublic: Mirrors['checkPublic'] = (url, signal) =>
    change({ folder: null, facts: { cloneUrl: url }, isAnonymous: true }, async (path) => {
      await (await remoteGit(path, url, true)).text(['ls-remote', '--', url, 'HEAD'], { signal });
    });

  const restore: Mirrors['restore'] = async (name, gitDir) => {
    const path = join(clonesFolder(home), name);
    await changeAt(path, (git) => copyObjects(path, git, resolve(gitDir)));
    return path;
  };

  return { ofFolder, having, checkPublic, restore, atTip };
}

function urlOf({ facts }: Source): string {
  if (!facts?.cloneUrl) throw new Error('the repository has neither a folder nor a clone URL');
  return facts.cloneUrl;
}

function userOf({ collectionId, id, isForSubmodule }: Source): CloneUser | undefined {
  return collectionId === undefined || id === undefined ? undefined : { collectionId, id, isForSubmodule };
}

async function copyFolder(path: string, git: Git, folder: string) {
  const { gitDir } = await inspectFolder(folder);
  // Refs are read first, so that each one's objects are there to be copied.
  const { refs, defaultBranch } = await readFolderRefs(folder);
  await removeLeftovers(path);
  await copyObjects(path, git, gitDir);
  await writeRefs(path, refs);
  return { refs, defaultBranch };
}

async function writeRefs(path: string, refs: ReadonlyMap<string, string>): Promise<void> {
  await replaceFile(join(path, 'packed-refs'), [...refs].map(([name, id]) => `${id} ${name}\n`).join(''));
  // A ref's own file, as earlier releases fetched it, would hide the new one.
  for (const kind of ['heads', 'tags']) await rm(join(path, 'refs', kind), { recursive: true, force: true });
}

/** Earlier releases did not copy a folder's objects, but only linked to them as alternates. */
async function stopBorrowing(path: string, git: Git): Promise<void> {
  if (!existsSync(join(path, ALTERNATES))) return;
  const objects = (await readFile(join(path, ALTERNATES), 'utf8')).trimEnd();
  await rm(join(path, ALTERNATES));
  if (existsSync(objects)) await copyObjects(path, git, dirname(objects));
}

/** A fetch or copy that was killed leaves locks, which would fail every later one, and part of a pack. */
async function removeLeftovers(path: string): Promise<void> {
  const files = await readdir(path, { recursive: true });
  await Promise.all(
    files
      .filter((file) => /\.lock$|^objects\/pack\/tmp_/.test(file))
      .map((file) => rm(join(path, file), { force: true })),
  );
}
