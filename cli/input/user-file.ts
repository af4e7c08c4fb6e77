import { readFile, stat } from 'node:fs/promises';
import { messageOf, UsageError } from '../../core/domain/errors.ts';

const MAX_MB = 20;

const NOT_UTF8 = 'it is not UTF-8 text, but perhaps Windows-1252 or UTF-16. Save it as UTF-8.';
const EXPLANATIONS: Record<string, string | undefined> = {
  ENOENT: 'there is no such file.',
  EISDIR: 'it is a folder.',
  ERR_ENCODING_INVALID_ENCODED_DATA: NOT_UTF8,
};

/** Parses a text file that a flag names. Whatever is wrong with it is reported under the file's name. */
export function parseUserFile<T>(path: string, parse: (text: string) => T, maxMb = MAX_MB): Promise<T> {
  return readingUserFile(path, maxMb, async () => {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path));
    if (text.includes('\0')) throw new UsageError(NOT_UTF8);
    return parse(text.replace(/\r\n?/g, '\n'));
  });
}

export async function readingUserFile<T>(path: string, maxMb: number, read: () => Promise<T>): Promise<T> {
  try {
    if ((await stat(path)).size > maxMb * 2 ** 20) throw new UsageError(`it is over the limit of ${maxMb} MB.`);
    return await read();
  } catch (error) {
    const why = EXPLANATIONS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
    throw new UsageError(`${path}: ${why.replace(/:?\n[^]*/, '.')}`);
  }
}
