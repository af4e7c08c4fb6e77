import { readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { sha256 } from '../../core/util/hash.ts';
import { identify } from '../../infra/services/process-identity.ts';

const shortHash = (text = '') => sha256(text).slice(0, 8);

/** The same for processes that can see each other. Workers in containers may share a host name and a pid. */
const PID_SPACE = shortHash(
  JSON.stringify([hostname(), process.getuid?.(), process.platform === 'linux' && readlinkSync('/proc/self/ns/pid')]),
);

const idOf = (pid: number) => `${PID_SPACE}-${pid}-${shortHash(identify(pid).birth)}`;

/** Tells this process from every other that has ever used a sandbox or the database. */
export const WORKER_ID = idOf(process.pid);

/** Of a worker on another machine, only the database's list of lost workers can tell. */
export function isWorkerGone(id: string, lostWorkerIds: readonly string[]): boolean {
  const [space, pid] = id.split('-');
  return space === PID_SPACE ? id !== idOf(Number(pid)) : lostWorkerIds.includes(id);
}
