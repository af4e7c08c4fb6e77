// Lets a later run skip compiling what this one has compiled, though each has a fresh container.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_LEFTOVER_BYTES, type GraderJob, type Leftover } from '../core/grading.ts';

/** File times come from a clock that lags by up to one tick of the kernel. */
const TICK_MS = 20;
/** The most that tar adds to a file: two headers, a record of its times, and padding. */
const ENTRY_BYTES = 2560;

export class Leftovers {
  readonly #since = `@${(Date.now() - TICK_MS) / 1000}`;
  readonly #wanted: Set<Leftover>;
  readonly #given: readonly Leftover[];
  readonly #home: string;

  constructor({ leave = [], take = [] }: Pick<GraderJob, 'leave' | 'take'>, home: string) {
    this.#wanted = new Set(leave);
    this.#given = take;
    this.#home = home;
  }

  /** After the patches, so that their files get back the times at which they were compiled. */
  take(): void {
    for (const kind of this.#given) {
      execFileSync('tar', ['--extract', '--ignore-zeros', '--directory=/', `--file=${this.#archive(kind)}`]);
      rmSync(this.#archive(kind));
    }
  }

  /** Packs what this run has written in these folders. Only the first call for a kind counts. */
  leave(kind: Leftover, folders: readonly string[]): void {
    const found = this.#wanted.delete(kind) ? folders.filter((folder) => existsSync(folder)) : [];
    if (found.length === 0) return;
    // Cache entries that it was given keep their old times, and so are left out.
    const isNew = [kind === 'caches' ? '-newermt' : '-newerct', this.#since];
    const search = ['-name', '.git', '-prune', '-o', ...isNew, '-printf', '%s %p\\0'];
    const listing = spawnSync('find', [...found, ...search], { encoding: 'latin1', maxBuffer: MAX_LEFTOVER_BYTES });
    const entries = [...listing.stdout.matchAll(/(\d+) \/([^\0]+\0)/g)];
    const bytes = entries.reduce((all, [, size]) => all + Number(size) + ENTRY_BYTES, 0);
    if (listing.status !== 0 || entries.length === 0 || bytes > MAX_LEFTOVER_BYTES) return;

    // Only this format keeps the nanoseconds that Ninja and Cargo compare.
    const options = ['--format=posix', '--no-recursion', '--directory=/', '--null', '--files-from=-'];
    const input = Buffer.from(entries.map(([, , path]) => path).join(''), 'latin1');
    const { status } = spawnSync('tar', ['--create', `--file=${this.#archive(kind)}`, ...options], { input });
    if (status !== 0) rmSync(this.#archive(kind), { force: true });
  }

  #archive(kind: Leftover): string {
    return join(this.#home, `${kind}.tar`);
  }
}
