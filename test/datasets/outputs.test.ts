import { readFile, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Outputs } from '../../datasets/output/outputs.ts';
import { useFolders } from '../support/folders.ts';

const { newFolder } = useFolders();

test('an earlier export is replaced, unless it is edited while the new one is written', async () => {
  const outputs = new Outputs(newFolder(), {});
  const path = join(newFolder(), 'rows.jsonl');
  for (const text of ['first', 'again']) await outputs.write(path, (partial) => writeFile(partial, text));
  expect(await readFile(path, 'utf8')).toBe('again');

  const { atime, mtime } = await stat(path);
  const writing = outputs.write(path, async (partial) => {
    await writeFile(partial, 'third');
    // The edit keeps the size and the modification time. It is repeated until the file system's coarse clock has moved.
    const before = (await stat(path)).ctimeMs;
    do {
      await writeFile(path, 'yours');
      await utimes(path, atime, mtime);
    } while ((await stat(path)).ctimeMs === before);
  });
  await expect(writing).rejects.toThrow('has been changed since');
  expect(await readFile(path, 'utf8')).toBe('yours');
});
