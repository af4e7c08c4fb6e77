import { posix } from 'node:path';
import { Fault } from '../../core/domain/errors.ts';
import { resolveCommits } from './commits.ts';
import type { Git } from './git.ts';
import { lacksFiles } from './incomplete.ts';
import type { Mirrors, Source } from './mirrors.ts';
import { isSafePath } from './tree.ts';

export interface Submodule {
  path: string;
  commit: string;
  /** The repository that has the commit, if one could be found. */
  git?: Git;
}

const MAX_SUBMODULES = 200;
const MAX_DEPTH = 4;
const IS_GONE = /not found|could not read Username|Authentication failed|error: 40[134]|error: 451|not a git repo/i;

/** The submodules of a commit and theirs in turn, outermost first. */
export async function findSubmodules(
  mirrors: Mirrors,
  source: Source,
  git: Git,
  commit: string,
  signal: AbortSignal,
  depth = 1,
): Promise<Submodule[]> {
  const listing = await git.text(['ls-tree', '-r', '-d', '-z', commit]);
  const links = [...listing.matchAll(/(?:^|\0)160000 commit (\w+)\t([^\0]+)/g)].slice(0, MAX_SUBMODULES);
  if (links.length === 0 || depth > MAX_DEPTH) return [];
  const declared = await declarations(git, commit);

  const found: Submodule[] = [];
  for (const [, pinned = '', path = ''] of links.filter(([, , each = '']) => isSafePath(each))) {
    const own = sourceOf(source, declared.get(path));
    const holder = own && (await holderOf(mirrors, source, own, pinned, signal));
    found.push({ path, commit: pinned, git: holder?.git });
    const inner = holder ? await findSubmodules(mirrors, holder.source, holder.git, pinned, signal, depth + 1) : [];
    found.push(...inner.map((each) => ({ ...each, path: posix.join(path, each.path) })));
  }
  return found;
}

interface Declaration {
  name: string;
  url: string;
}

async function declarations(git: Git, commit: string): Promise<Map<string, Declaration>> {
  // A missing or broken .gitmodules declares nothing.
  const text = await git
    .text(['config', '--list', '-z', '--no-includes', `--blob=${commit}:.gitmodules`])
    .catch(() => '');
  const values = new Map(text.split('\0').map((entry) => entry.split('\n') as [string, string]));
  return new Map(
    [...values].flatMap(([key, path]): [string, Declaration][] => {
      const name = /^submodule\.(.+)\.path$/.exec(key)?.[1];
      return name ? [[path, { name, url: values.get(`submodule.${name}.url`) ?? '' }]] : [];
    }),
  );
}

/**
 * A folder's mirror has the submodules that it has checked out. A URL in .gitmodules is followed only on the same
 * host.
 */
function sourceOf(source: Source, declared: Declaration | undefined): Source | undefined {
  const { folder, facts, collectionId, id } = source;
  if (!declared) return undefined;
  if (folder) return source;
  const parent = new URL(`${facts?.cloneUrl ?? ''}/`);
  const url = URL.parse(declared.url.replace(/^git@([^:/]+):/, 'https://$1/'), parent.href);
  if (url?.hostname !== parent.hostname || !/^(\/[\w.-]+){2}\/?$/.test(url.pathname)) return undefined;
  const cloneUrl = parent.origin + url.pathname.replace(/(\.git)?\/?$/, '.git');
  return { folder: null, facts: { cloneUrl }, collectionId, id, isForSubmodule: true };
}

/** Whoever can write a public repository's .gitmodules must not get a private one into an image with the user's token. */
async function holderOf(mirrors: Mirrors, parent: Source, own: Source, commit: string, signal: AbortSignal) {
  async function holding(source: Source) {
    const git = await mirrors.having(source, { commits: [commit], pulls: [] }, signal);
    const isThere = (await resolveCommits(git, [commit])).size > 0 && !(await lacksFiles(git, [commit]));
    return isThere ? { git, source } : undefined;
  }
  const isPublic = (url: string) => unlessGone(mirrors.checkPublic(url, signal).then(() => true));

  if (own.folder) return holding(own);
  const open = await unlessGone(holding({ ...own, isAnonymous: true }));
  const parentUrl = parent.facts?.cloneUrl;
  const ownUrl = own.facts?.cloneUrl;
  if (open || !ownUrl || !parentUrl || parent.isAnonymous || (await isPublic(parentUrl))) return open;
  return (await isPublic(ownUrl)) ? undefined : unlessGone(holding(own));
}

function unlessGone<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: unknown) => {
    if (error instanceof Fault && IS_GONE.test(error.message)) return undefined;
    throw error;
  });
}
