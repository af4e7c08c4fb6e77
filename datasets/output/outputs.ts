// An export replaces only what Taskmill wrote and nobody has changed. The state folder has a hash of each such file.
import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { lstat, readdir, readFile, readlink, realpath, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { UsageError } from '../../core/domain/errors.ts';
import { sha256 } from '../../core/util/hash.ts';
import { parseJson } from '../../core/util/json.ts';
import { abridged } from '../../core/util/text.ts';
import { cardMark } from '../exporters/card.ts';
import { writeWhole } from './write-whole.ts';

export const CARD = 'README.md';

const Contents = z.array(z.object({ path: z.string(), hash: z.string() }));
type Contents = z.infer<typeof Contents>;

interface Options {
  force?: boolean;
  /** What is to be written has no task. */
  isEmpty?: boolean;
}

export class Outputs {
  readonly #home: string;
  readonly #options: Options;

  constructor(home: string, options: Options) {
    this.#home = home;
    this.#options = options;
  }

  /** Refuses a place whose contents would be lost. */
  async check(target: string): Promise<void> {
    if (this.#options.force) return;
    const path = await followLinks(target);
    const present = await contentsOf(path);
    const written = new Set((await this.#recorded(path)).map((file) => `${file.hash} ${file.path}`));
    const others = present
      .filter((file) => !written.has(`${file.hash} ${file.path}`))
      .map((file) => file.path || basename(path));
    if (others.length > 0) {
      throw new UsageError(
        `${target} holds what Taskmill did not write, or what has been changed since (${abridged(others, 3)}). Choose another place, or add --force to replace it.`,
      );
    }
    if (this.#options.isEmpty && present.length > 0) {
      throw new UsageError(
        `No task matches, and ${target} holds an earlier export. Check the filters, or add --force to empty it.`,
      );
    }
  }

  /** `write` makes a file or folder at the path that it is given. A link keeps pointing to the result. */
  async write(target: string, write: (partial: string) => Promise<void>): Promise<void> {
    await this.check(target);
    const path = await followLinks(target);
    let contents: Contents = [];
    await writeWhole(path, async (partial) => {
      await write(partial);
      contents = await contentsOf(partial);
      // Somebody may have changed it during a long export.
      await this.check(target);
      // Both count until the new one is in place, in case this process is killed.
      await this.#record(path, [...(await this.#recorded(path)), ...contents]);
    });
    await this.#record(path, contents);
  }

  #recordOf(path: string): string {
    return join(this.#home, 'exports', `${sha256(path)}.json`);
  }

  async #recorded(path: string): Promise<Contents> {
    const file = this.#recordOf(path);
    return (existsSync(file) && parseJson(Contents, await readFile(file, 'utf8'))) || [];
  }

  #record(path: string, contents: Contents): Promise<void> {
    return writeWhole(this.#recordOf(path), (partial) => writeFile(partial, JSON.stringify(contents)));
  }
}

/** Where a path leads, even if nothing is there yet. */
async function followLinks(target: string): Promise<string> {
  const path = resolve(target);
  try {
    return await realpath(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'ENOENT')
      throw new UsageError(`Cannot write ${target} (${code ?? 'no way there'}). Choose another place.`);
    const folder = await followLinks(dirname(path));
    const link = await readlink(path).catch(() => undefined);
    return link === undefined ? join(folder, basename(path)) : followLinks(resolve(folder, link));
  }
}

/** A file, or all that a folder holds. A plain file with nothing in it, as `mktemp` makes, has nothing to lose. */
async function contentsOf(path: string): Promise<Contents> {
  const found = await lstat(path).catch(() => undefined);
  if (!found || (found.isFile() && found.size === 0)) return [];
  if (!found.isDirectory()) return [{ path: '', hash: await hashOf(path) }];
  const contents: Contents = [];
  for (const entry of await readdir(path, { recursive: true, withFileTypes: true })) {
    const file = join(entry.parentPath, entry.name);
    if (!entry.isDirectory()) contents.push({ path: relative(path, file), hash: await hashOf(file) });
  }
  return contents;
}

async function hashOf(path: string): Promise<string> {
  if (!(await lstat(path)).isFile()) return 'no plain file';
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

/** Not even `--force` replaces a folder that holds no export, whose task folders each have a `marker`. */
export async function checkIsExport(folder: string, marker: string): Promise<void> {
  if (!existsSync(folder)) return;
  if (!existsSync(`${folder}/`)) throw new UsageError(`${folder} is a file. Name a new or empty folder.`);
  const names = await readdir(folder);
  const hasTask = names.some((name) => /__.*-\d+$/.test(name) && existsSync(join(folder, name, marker)));
  const card = names.includes(CARD) ? await readFile(join(folder, CARD), 'utf8') : '';
  if (names.length === 0 || hasTask || card.includes(cardMark(undefined))) return;
  throw new UsageError(
    `${folder} holds something other than an export (${abridged(names, 3)}). Name a new or empty folder.`,
  );
}
