import { mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { RepositoryWriter } from '../../cli/demo/repository-writer.ts';

/** Gives new folders, which are removed when the test file ends. Call it at the top of the file. */
export function useFolders() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'taskmill-test-')));
  afterAll(() => rm(root, { recursive: true, force: true }));
  const newFolder = () => mkdtempSync(join(root, 'folder-'));
  return { newFolder, newRepository: (start = '2025-01-06T12:00:00Z') => RepositoryWriter.create(newFolder(), start) };
}
