import { readdirSync, readFileSync } from 'node:fs';

const TICKS_A_SECOND = 100;

function statOf(pid: string) {
  try {
    // The name before these fields may hold spaces.
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ').map(Number);
    return { pid: Number(pid), parent: fields[1], ticks: fields.slice(11, 15).reduce((all, each) => all + each) };
  } catch {
    // It has just ended.
    return [];
  }
}

/** The processor time of these processes and all their descendants, living or not. It needs Linux. */
export function cpuSecondsOf(roots: readonly number[]): number {
  const all = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap(statOf);
  const ticksUnder = (pid: number): number =>
    all.reduce(
      (sum, each) => sum + (each.pid === pid ? each.ticks : each.parent === pid ? ticksUnder(each.pid) : 0),
      0,
    );
  return roots.reduce((sum, pid) => sum + ticksUnder(pid), 0) / TICKS_A_SECOND;
}
