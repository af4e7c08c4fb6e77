import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** A pid can be reused by another process, so it is paired with the process's start time. */
export interface ProcessIdentity {
  pid: number;
  birth: string | undefined;
}

export function identify(pid: number): ProcessIdentity {
  return { pid, birth: process.platform === 'linux' ? birthFromProc(pid) : birthFromPs(pid) };
}

export function isAlive({ pid, birth }: ProcessIdentity): boolean {
  return birth !== undefined && identify(pid).birth === birth;
}

function birthFromProc(pid: number): string | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    // Fields are counted from the end of the program's name, which may hold spaces.
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const state = fields[0];
    const threads = fields[17];
    const startTicks = fields[19];
    if (state === 'Z' && Number(threads) <= 1) return undefined;
    return `${readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()} ${startTicks ?? ''}`;
  } catch {
    return undefined;
  }
}

function birthFromPs(pid: number): string | undefined {
  const { stdout } = spawnSync('/bin/ps', ['-o', 'state=,lstart=', '-p', String(pid)], {
    encoding: 'utf8',
    env: { LC_ALL: 'C', TZ: 'UTC' },
  });
  return /^[^Z\s]\S*\s+(.+)$/.exec(stdout.trim())?.[1];
}
