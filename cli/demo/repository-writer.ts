import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { gitIn, NO_USER_CONFIG } from '../../clients/git/git.ts';

/** Contents by path. Null deletes a file, and `#!` makes one executable. */
export type Files = Record<string, string | Buffer | null>;

const DAY_MS = 86_400_000;

/** Writes a git history that is the same every time: one author, and a clock that moves a day with each command. */
export class RepositoryWriter {
  readonly folder: string;
  #time: number;

  private constructor(folder: string, start: string) {
    this.folder = folder;
    this.#time = Date.parse(start);
  }

  static async create(folder: string, start: string): Promise<RepositoryWriter> {
    await mkdir(folder, { recursive: true });
    const writer = new RepositoryWriter(folder, start);
    await writer.git('init', '--quiet', '--initial-branch=main', '--template=');
    return writer;
  }

  git(...args: string[]): Promise<string> {
    if (['commit', 'merge', 'cherry-pick', 'revert'].includes(args[0] ?? '')) this.#time += DAY_MS;
    const identity = { NAME: 'Example', EMAIL: 'example@localhost', DATE: `${this.#time / 1000} +0000` };
    const env = ['AUTHOR', 'COMMITTER'].flatMap((role) =>
      Object.entries(identity).map(([key, value]): [string, string] => [`GIT_${role}_${key}`, value]),
    );
    return gitIn(this.folder, { ...NO_USER_CONFIG, ...Object.fromEntries(env) }).text(args);
  }

  /** Returns the commit's id. */
  async commit(message: string, files: Files): Promise<string> {
    for (const [name, content] of Object.entries(files)) {
      const path = join(this.folder, name);
      await mkdir(dirname(path), { recursive: true });
      const mode = typeof content === 'string' && content.startsWith('#!') ? 0o755 : 0o644;
      await (content === null ? rm(path) : writeFile(path, content, { mode }));
    }
    await this.git('add', '--all', '--verbose');
    await this.git('commit', '--allow-empty', '--message', message);
    return this.git('rev-parse', 'HEAD');
  }
}
