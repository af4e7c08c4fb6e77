import { existsSync, readdirSync, readFileSync } from 'node:fs';

/** A variable that all descendants of a program inherit. It finds those that left its process group. */
export const MARKER = 'TASKMILL_PROCESS';

function kill(target: number): void {
  try {
    process.kill(target, 'SIGKILL');
  } catch {
    // It has already gone.
  }
}

export function killGroup(leader: number): void {
  kill(-leader);
}

function hasMarker(pid: string, marker: string): boolean {
  try {
    return readFileSync(`/proc/${pid}/environ`).includes(`${MARKER}=${marker}`);
  } catch {
    return false;
  }
}

export function killMarked(marker: string): void {
  if (!existsSync('/proc')) return;
  for (const entry of readdirSync('/proc')) {
    if (/^\d+$/.test(entry) && hasMarker(entry, marker)) kill(Number(entry));
  }
}
