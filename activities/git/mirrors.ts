// Every repository is read through a bare repository of our own, which has no hooks, settings or work tree.
import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Fault } from '../../core/errors.ts';
import { sha256 } from '../../core/hash.ts';
import { withLock } from '../../infra/lock.ts';
import type { GitHub } from '../github/client.ts';
import { clonesFolder, recordSize, recordUse } from './clones.ts';
import { readCommits, resolveCommits } from './commits.ts';
import { inspectFolder, readFolderRefs } from './folder.ts';
import { configEnv, gitIn, NO_USER_CONFIG, type Git } from './git.ts';

export interface Source {
  folder: string | null;
  facts: { cloneUrl: string | null } | null;
  /** It is read with no credentials at all, into a mirror of its own. */
  isAnonymous?: boolean;
}

export interface Mirrors {
  /** Borrows a folder's objects, and takes a fresh copy of its refs. */
  ofFolder(folder: string): Promise<{ git: Git; refs: Map<string, string>; defaultBranch: string }>;
  /** Fetches the branches, the tags and these pull requests, unless all of `commits` are there already. */
  having(source: Source, wanted: { commits: string[]; pulls: number[] }, signal?: AbortSignal): Promise<Git>;
  /** Fails as a fetch would if the repository cannot be read without credentials. */
  checkPublic(url: string, signal: AbortSignal): Promise<void>;
  /** A mirror that is brought up to date, and the newest commit of a branch. */
  atTip(source: Source, branch: string, signal: AbortSignal): Promise<{ git: Git; tip: string }>;
}

/** `authorities` is a file of those to trust, where git's own will not do. */
export function createMirrors(home: string, github: GitHub, authorities?: string): Mirrors {
  async function change<T>(origin: string, work: (path: string, git: Git) => Promise<T>): Promise<T> {
    const path = join(clonesFolder(home), `${sha256(origin).slice(0, 20)}.git`);
    return withLock(path, async () => {
      await mkdir(path, { recursive: true });
      const git = gitIn(path, { ...NO_USER_CONFIG, GIT_DIR: path }, () => recordUse(path));
      if (!existsSync(join(path, 'objects', 'info'))) await git.text(['init', '--quiet', '--bare', '--template=']);
      return work(path, git);
    });
  }

  const ofFolder: Mirrors['ofFolder'] = (folder) =>
    change(folder, async (path, git) => {
      const { gitDir } = await inspectFolder(folder);
      const { refs, defaultBranch } = await readFolderRefs(folder);
      await replace(join(path, 'objects/info/alternates'), `${join(gitDir, 'objects')}\n`);
      await replace(join(path, 'packed-refs'), [...refs].map(([name, id]) => `${id} ${name}\n`).join(''));
      if (existsSync(join(gitDir, 'shallow'))) await copyFile(join(gitDir, 'shallow'), join(path, 'shallow'));
      else await rm(join(path, 'shallow'), { force: true });
      return { git, refs, defaultBranch };
    });

  const having: Mirrors['having'] = async (source, { commits, pulls }, signal) => {
    const { folder } = source;
    const hasAll = async (git: Git) => (await resolveCommits(git, commits)).size === new Set(commits).size;
    if (folder) {
      const git = await change(folder, (_path, mirror) => Promise.resolve(mirror));
      return (await hasAll(git)) ? git : (await ofFolder(folder)).git;
    }
    return fetchUnless(hasAll, source, pulls, signal);
  };

  const atTip: Mirrors['atTip'] = async (source, branch, signal) => {
    const { folder } = source;
    const git = folder
      ? (await ofFolder(folder)).git
      : await fetchUnless(() => Promise.resolve(false), source, [], signal);
    const tips = await resolveCommits(git, [`refs/heads/${branch}`, `refs/remotes/origin/${branch}`]);
    const [newest] = await readCommits(git, [...tips.values()], ['-1']);
    if (!newest) throw new Fault('git-error', `the repository has no branch ${branch}`);
    return { git, tip: newest.id };
  };

  function fetchUnless(
    hasAll: (git: Git) => Promise<boolean>,
    { facts, isAnonymous = false }: Source,
    pulls: number[],
    signal?: AbortSignal,
  ) {
    const url = facts?.cloneUrl;
    if (!url) throw new Error('the repository has neither a folder nor a clone URL');
    return change(isAnonymous ? `anonymous ${url}` : url, async (path, git) => {
      if (await hasAll(git)) return git;
      await removeLeftovers(path);
      // As a pattern, the ref of a pull request may be missing without failing the fetch.
      const refspecs = ['refs/heads/*', 'refs/tags/*', ...pulls.map((number) => `refs/pull/${number}/head*`)];
      await remoteGit(path, url, isAnonymous).text(
        [
          'fetch',
          '--progress',
          '--prune',
          '--no-tags',
          '--no-write-fetch-head',
          '--',
          url,
          ...refspecs.map((ref) => `+${ref}:${ref}`),
        ],
        { signal },
      );
      await recordSize(path, git);
      return git;
    });
  }

  function remoteGit(path: string, url: string, isAnonymous: boolean): Git {
    const config = { ...(!isAnonymous && github.gitConfig(url)), 'gc.auto': '0', 'maintenance.auto': 'false' };
    return gitIn(path, {
      GIT_DIR: path,
      GIT_ALLOW_PROTOCOL: 'https:http',
      ...(authorities && { GIT_SSL_CAINFO: authorities }),
      // The user's settings and .netrc may hold credentials too.
      ...(isAnonymous && { ...NO_USER_CONFIG, HOME: path }),
      ...configEnv(config),
    });
  }

  const checkPublic: Mirrors['checkPublic'] = (url, signal) =>
    change(`anonymous ${url}`, async (path) => {
      await remoteGit(path, url, true).text(['ls-remote', '--', url, 'HEAD'], { signal });
    });

  return { ofFolder, having, checkPublic, atTip };
}

/** Others may be reading, so the file is never seen half written. */
async function replace(path: string, content: string): Promise<void> {
  await writeFile(`${path}.new`, content);
  await rename(`${path}.new`, path);
}

/** A fetch that was killed leaves locks, which would fail every later one, and part of a pack. */
async function removeLeftovers(path: string): Promise<void> {
  const files = await readdir(path, { recursive: true });
  await Promise.all(
    files
      .filter((file) => /\.lock$|^objects\/pack\/tmp_/.test(file))
      .map((file) => rm(join(path, file), { force: true })),
  );
}
