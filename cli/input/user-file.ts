import { readFile, stat } from 'node:fs/promises';
import { messageOf, UsageError } from '../../core/errors.ts';

const MAX_MB = 20;

/** Parses a text file that a flag names. Whatever is wrong with it is reported under the file's name. */
export async function parseUserFile<T>(path: string, parse: (text: string) => T): Promise<T> {
  try {
    if ((await stat(path)).size > MAX_MB * 2 ** 20) throw new UsageError(`it is over the limit of ${MAX_MB} MB.`);
    const text = new TextDecoder().decode(await readFile(path));
    if (text.includes('\0')) throw new UsageError('it is not UTF-8 text. Save it as UTF-8.');
    return parse(text.replace(/\r\n?/g, '\n'));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const why = code === 'ENOENT' ? 'there is no such file.' : code === 'EISDIR' ? 'it is a folder.' : messageOf(error);
    throw new UsageError(`${path}: ${why.replace(/:?\n[^]*/, '.')}`);
  }
}
