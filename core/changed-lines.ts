import { parsePatch } from 'diff';
import { isFixCode } from './paths.ts';

export interface ChangedFile {
  path: string;
  isNew: boolean;
  added: string[];
  removed: string[];
}

/** What a patch does to each file. Text that is no patch changes nothing. */
export function changedLines(patch: string): ChangedFile[] {
  try {
    return parsePatch(patch).flatMap(({ oldFileName, newFileName, hunks }) => {
      const name = newFileName === '/dev/null' ? oldFileName : newFileName;
      const lines = hunks.flatMap((hunk) => hunk.lines);
      const marked = (mark: string) => lines.filter((line) => line.startsWith(mark)).map((line) => line.slice(1));
      const isNew = oldFileName === '/dev/null';
      return name ? [{ path: name.replace(/^[ab]\//, ''), isNew, added: marked('+'), removed: marked('-') }] : [];
    });
  } catch {
    return [];
  }
}

export function changedCode(patch: string): ChangedFile[] {
  return changedLines(patch).filter(({ path }) => isFixCode(path));
}

export function isCodeComment(line: string): boolean {
  return /^\s*(?:\/\/|\/\*|\*(?:\s|\/|$)|#(?:\s|$))/.test(line);
}
