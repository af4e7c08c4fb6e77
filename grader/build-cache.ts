// Lets a repeat skip compiling what the state's first run has compiled, though each has a fresh container.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { BUILD_CACHE_FILE, MAX_BUILD_CACHE_BYTES, type GraderJob } from '../core/grading/contract.ts';

/** File times come from a clock that lags by up to one tick of the kernel. */
const TICK_MS = 20;
/** The most that tar adds to a file: two headers, a record of its times, and padding. */
const ENTRY_BYTES = 2560;

export class BuildCache {
  readonly #since = `@${(Date.now() - TICK_MS) / 1000}`;
  readonly #archive: string;
  #todo: GraderJob['buildCache'];

  constructor({ buildCache }: Pick<GraderJob, 'buildCache'>, home: string) {
    this.#todo = buildCache;
    this.#archive = join(home, BUILD_CACHE_FILE);
  }

  /** After the patches, so that their files get back the times at which they were compiled. */
  restore(): void {
    if (this.#todo !== 'restore') return;
    execFileSync('tar', ['--extract', '--directory=/', `--file=${this.#archive}`]);
    rmSync(this.#archive);
  }

  /** Packs what this run has written in these folders. Only the first call counts. */
  save(folders: readonly string[]): void {
    if (this.#todo !== 'save') return;
    this.#todo = undefined;
    const found = folders.filter((folder) => existsSync(folder));
    if (found.length === 0) return;
    const search = ['-name', '.git', '-prune', '-o', '-newerct', this.#since, '-printf', '%s %p\\0'];
    const listing = spawnSync('find', [...found, ...search], { encoding: 'latin1', maxBuffer: MAX_BUILD_CACHE_BYTES });
    const entries = [...listing.stdout.matchAll(/(\d+) \/([^\0]+\0)/g)];
    const bytes = entries.reduce((all, [, size]) => all + Number(size) + ENTRY_BYTES, 0);
    if (listing.status !== 0 || entries.length === 0 || bytes > MAX_BUILD_CACHE_BYTES) return;

    // Only this format keeps the nanoseconds that Ninja and Cargo compare.
    const options = ['--format=posix', '--no-recursion', '--directory=/', '--null', '--files-from=-'];
    const input = Buffer.from(entries.map(([, , path]) => path).join(''), 'latin1');
    const { status } = spawnSync('tar', ['--create', `--file=${this.#archive}`, ...options], { input });
    if (status !== 0) rmSync(this.#archive, { force: true });
  }
}
