import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, resolve } from 'node:path';
import { inspectFolder } from '../../clients/git/folder.ts';
import { messageOf, UsageError } from '../../core/domain/errors.ts';
import type { RepositorySpec } from '../../core/domain/repositories/repository.ts';
import { parseRepositoryList } from '../../core/domain/repositories/repository-list.ts';
import { parseRepositoryName } from '../../core/domain/repositories/repository-names.ts';
import { sha256 } from '../../core/util/hash.ts';
import { parseUserFile } from './user-file.ts';

/** The repositories of `--repo` and `--repos-file`, each once. Folders in a file are relative to that file. */
export async function readRepositories(named: readonly string[], file: string | undefined): Promise<RepositorySpec[]> {
  const listed = file === undefined ? [] : await parseUserFile(file, parseRepositoryList);
  const specs = new Map<string, RepositorySpec>();
  const entries = [
    ...named.map((text) => ({ text, from: '.' })),
    ...listed.map((text) => ({ text, from: dirname(file ?? '') })),
  ];
  for (const { text, from } of entries) {
    const spec = await specOf(text.trim(), from);
    const earlier = specs.get(spec.name.toLowerCase());
    if (earlier && earlier.folder !== spec.folder) {
      throw new UsageError(`${spec.name} is given twice, from different places. Name one as owner/name=FOLDER.`);
    }
    specs.set(spec.name.toLowerCase(), earlier ?? spec);
  }
  return [...specs.values()];
}

async function specOf(text: string, from: string): Promise<RepositorySpec> {
  const pathOf = (path: string) =>
    resolve(
      from,
      path.replace(/^~(?=\/|$)/, () => homedir()),
    );
  const [, left = '', right] = /^([^=:]+)=(.+)$/.exec(text) ?? [];
  const given = parseRepositoryName(left);
  if (given && right) return folderSpec(pathOf(right), given);

  const name = /^[/.~]/.test(text) ? undefined : parseRepositoryName(text);
  const isRepository = ['.git', 'HEAD'].some((entry) => existsSync(resolve(pathOf(text), entry)));
  if (name && !isRepository) return { name, folder: null };
  if (text && (/^[/.~]/.test(text) || existsSync(pathOf(text)))) return folderSpec(pathOf(text));
  throw new UsageError(
    `"${text}" is not a repository. Give owner/name, a GitHub URL, a git folder, or owner/name=FOLDER.`,
  );
}

async function folderSpec(path: string, name?: string): Promise<RepositorySpec> {
  const { origin } = await inspectFolder(path).catch((error: unknown) => {
    throw new UsageError(`Cannot read ${path} as a git repository (${messageOf(error)}). Give the top folder of one.`);
  });
  const folder = await realpath(path);
  const fromOrigin = origin?.includes(':') ? parseRepositoryName(origin) : undefined;
  return { name: name ?? fromOrigin ?? `local/${nameAfter(folder)}`, folder };
}

/** Ids and image tags take only ASCII, so other letters are replaced and a hash keeps such names distinct. */
function nameAfter(folder: string): string {
  const own = basename(folder.replace(/\/?\.git$/, '')).normalize();
  const ascii = own.replace(/[^\w.-]+/g, '-');
  if (/^[ -~]*$/.test(own)) return ascii;
  return `${ascii.replace(/^-+|-+$/g, '') || 'folder'}-${sha256(own).slice(0, 6)}`;
}
