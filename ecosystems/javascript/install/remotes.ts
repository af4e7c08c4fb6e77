// Dependencies that come from git or a URL.
import pLimit from 'p-limit';
import { GIT_ENV } from './command.ts';
import { run } from './run.ts';
import { remoteOf, type Remote, type Wanted } from './specs.ts';
import type { Substitutes } from './substitutes.ts';

export interface RemoteDependency extends Wanted {
  /** The version that the lockfile gives it. */
  locked?: string;
}

const FIRST_BYTE = 'curl --fail --silent --location --range 0-0 --output /dev/null --globoff --url'.split(' ');

const limit = pLimit(8);
const answered = new Map<string, Promise<boolean>>();

async function ask({ url, isGit }: Remote): Promise<boolean> {
  const argv = isGit ? ['git', 'ls-remote', '--', url, 'HEAD'] : [...FIRST_BYTE, url];
  const once = async () => (await run({ argv, env: GIT_ENV, timeoutSeconds: 45 })).succeeded;
  return (await once()) || once();
}

/** Has the registry's release take the place of each whose address does not answer. */
export async function replaceUnreachable(
  dependencies: readonly RemoteDependency[],
  substitutes: Substitutes,
): Promise<void> {
  const checks = dependencies.map(async ({ name, spec }) => {
    const remote = remoteOf(spec);
    if (!remote || substitutes.decisions.releases.has(name)) return true;
    if (!answered.has(remote.url)) answered.set(remote.url, limit(ask, remote));
    return answered.get(remote.url);
  });
  const answers = await Promise.all(checks);
  for (const dependency of dependencies.filter((_, i) => !answers[i])) {
    if (!substitutes.decisions.releases.has(dependency.name)) await substitutes.release(dependency, dependency.locked);
  }
}

/** Package managers spell an address in their own ways, but each keeps its path. */
export function isNamedIn(log: string, { spec }: Wanted): boolean {
  const path = /^https?:\/\/[^/]+\/(.+?)(?:\.git)?\/?$/.exec(remoteOf(spec)?.url ?? '')?.[1];
  return path !== undefined && log.includes(path);
}
