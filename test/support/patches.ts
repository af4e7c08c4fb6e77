import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Files, RepositoryWriter } from '../../cli/demo/repository-writer.ts';

/** What git gives for writing these files at a commit. The repository is left on its main branch. */
export async function patchAt(repository: RepositoryWriter, commit: string, files: Files): Promise<string> {
  await repository.git('checkout', '--quiet', '--detach', commit);
  await repository.commit('A prediction', files);
  const patch = await repository.git('diff', '--binary', commit, 'HEAD');
  await repository.git('checkout', '--quiet', 'main');
  return `${patch}\n`;
}

export async function writeRows(folder: string, rows: readonly object[]): Promise<string> {
  const path = join(folder, 'rows.jsonl');
  await writeFile(path, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
  return path;
}
