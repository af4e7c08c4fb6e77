import { execFileSync } from 'node:child_process';
import { rmdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';

/** A path from the repository's root with one character a byte, as names need not be UTF-8. */
export type RawPath = string;

export function decodePath(path: RawPath): string {
  return Buffer.from(path, 'latin1').toString();
}

/**
 * A private git index that starts as HEAD. Patches apply to its blobs, so neither the state of the work tree nor
 * line-ending rules can make them fail or alter their bytes.
 */
export class GitIndex {
  readonly #root: string;
  readonly #file: string;

  constructor(root: string, file: string) {
    this.#root = root;
    this.#file = file;
    this.#git(['read-tree', 'HEAD']);
  }

  /** Applies all of a patch, or none of it and returns false. */
  apply(patchFile: string): boolean {
    try {
      this.#git(['apply', '--cached', '--whitespace=nowarn', patchFile]);
      return true;
    } catch (error) {
      // Git has said why. Without an exit status it did not run at all, which is no fault of the patch.
      if (typeof (error as { status?: unknown }).status !== 'number') throw error;
      return false;
    }
  }

  changedFromHead(): RawPath[] {
    return this.#paths(['diff-index', '--cached', '--name-only', '-z', 'HEAD']);
  }

  /** Files of the work tree that differ from this index or are new, leaving out ignored ones and dependencies. */
  changedInWorkTree(): RawPath[] {
    this.#git(['update-index', '-q', '--refresh']);
    const paths = this.#paths([
      'ls-files',
      '-z',
      '--modified',
      '--others',
      '--exclude-standard',
      '--exclude=node_modules',
    ]);
    return paths.filter((path) => !path.endsWith('/'));
  }

  read(path: RawPath): Buffer | undefined {
    const name = decodePath(path);
    return this.#git(['ls-files', '--', name]).length > 0 ? this.#git(['show', `:${name}`]) : undefined;
  }

  /** Makes these paths of the work tree what a checkout of this index would have, present or absent. */
  checkOut(paths: RawPath[]): void {
    const tracked = new Set(this.#paths(['ls-files', '-z']));
    for (const path of paths) if (!tracked.has(path)) this.#remove(path);
    const present = paths.filter((path) => tracked.has(path));
    this.#git(['checkout-index', '--force', '-z', '--stdin'], Buffer.from(present.join('\0'), 'latin1'));
  }

  #remove(path: RawPath): void {
    const absolute = (raw: RawPath) => Buffer.concat([Buffer.from(`${this.#root}/`), Buffer.from(raw, 'latin1')]);
    try {
      rmSync(absolute(path), { force: true, recursive: true });
      for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) rmdirSync(absolute(folder));
    } catch (error) {
      // Like git, remove only the folders that this empties.
      if (!['ENOTEMPTY', 'ENOTDIR', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    }
  }

  #paths(args: string[]): RawPath[] {
    return this.#git(args).toString('latin1').split('\0').filter(Boolean);
  }

  #git(args: string[], input?: Buffer): Buffer {
    return execFileSync('git', ['-c', 'safe.directory=*', '-c', 'core.autocrlf=false', ...args], {
      cwd: this.#root,
      env: { ...process.env, GIT_INDEX_FILE: this.#file, GIT_LITERAL_PATHSPECS: '1' },
      input,
      maxBuffer: Infinity,
    });
  }
}
