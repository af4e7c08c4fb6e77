import { existsSync, readdirSync, readFileSync } from 'node:fs';

/** The unit of the times in /proc, on every architecture that Docker runs on. */
const TICKS_PER_SECOND = 100;

interface Stat {
  id: string;
  parent: string;
  state: string;
  ownTicks: number;
  /** Of its children that have ended. */
  childTicks: number;
}

function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => /^\d+$/.test(name));
  } catch {
    // The process has just ended.
    return [];
  }
}

function readStat(folder: string, id: string): Stat[] {
  try {
    // The program's name comes first, in brackets, and may hold anything.
    const [state = '', parent = '', ...rest] = readFileSync(`${folder}/${id}/stat`, 'latin1')
      .replace(/^.*\) /s, '')
      .split(' ');
    const [user = 0, system = 0, childUser = 0, childSystem = 0] = rest.slice(9, 13).map(Number);
    return [{ id, parent, state, ownTicks: user + system, childTicks: childUser + childSystem }];
  } catch {
    return [];
  }
}

/** The processor time of all that this process has started, and whether any of it wants a processor or the disk now. */
function sample(): { seconds: number; isActive: boolean } {
  const all = existsSync('/proc') ? entriesOf('/proc').flatMap((id) => readStat('/proc', id)) : [];
  const family = new Set(all.filter(({ id }) => id === String(process.pid)));
  // Iterating a Set also visits what is added on the way.
  for (const { id } of family) for (const child of all.filter(({ parent }) => parent === id)) family.add(child);
  const [self, ...descendants] = family;
  const ticks = descendants.reduce((sum, each) => sum + each.ownTicks + each.childTicks, self?.childTicks ?? 0);
  const isActive = descendants.some(({ id }) => {
    const threads = `/proc/${id}/task`;
    return entriesOf(threads).some((thread) => /^[RD]$/.test(readStat(threads, thread)[0]?.state ?? ''));
  });
  return { seconds: ticks / TICKS_PER_SECOND, isActive };
}

/**
 * Counts the time that programs would take with one processor to themselves: their processor time, and the time in which
 * all of them sleep. Waiting for a processor or the disk does not count, so a busy machine reads the same as a quiet one.
 */
export class WorkClock {
  readonly #startSeconds = sample().seconds;
  #processorSeconds = 0;
  #sleepSeconds = 0;
  #lastTick = performance.now();

  get seconds(): number {
    return this.#processorSeconds + this.#sleepSeconds;
  }

  /** To be called as a program starts, so that the time since the last one does not count. */
  resume(): void {
    this.#lastTick = performance.now();
  }

  /** To be called several times a second while a program runs. */
  tick(): void {
    const { seconds, isActive } = sample();
    const now = performance.now();
    this.#processorSeconds = Math.max(this.#processorSeconds, seconds - this.#startSeconds);
    if (!isActive) this.#sleepSeconds += (now - this.#lastTick) / 1000;
    this.#lastTick = now;
  }
}
