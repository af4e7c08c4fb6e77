import { spawnSync } from 'node:child_process';
import { findPrograms, isRoot } from '../programs.ts';

/**
 * A command prefix that gives a program a network namespace with only loopback. Undefined where that is not allowed.
 */
export function loopbackOnlyPrefix(): [string, ...string[]] | undefined {
  const [unshare, ip] = ['unshare', 'ip'].map((name) => findPrograms(name, ['/usr/sbin', '/sbin'])[0]);
  if (!unshare || !ip) return undefined;
  const options = [
    '--net',
    ...(isRoot() ? [] : ['--map-root-user']),
    'sh',
    '-c',
    '"$0" link set lo up && exec "$@"',
    ip,
  ];
  const isAllowed = spawnSync(unshare, [...options, 'setpriv', '--pdeathsig', 'KILL', 'true']).status === 0;
  return isAllowed ? [unshare, ...options] : undefined;
}
