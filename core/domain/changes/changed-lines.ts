import { parsePatch } from 'diff';
import { isFixCode } from '../files/paths.ts';

export interface Hunk {
  /** The enclosing line, often a function's signature, that git puts in the hunk's header. */
  heading: string;
  /** As they are after the change. */
  lines: { text: string; isAdded: boolean }[];
}

export interface ChangedFile {
  path: string;
  isNew: boolean;
  added: string[];
  removed: string[];
  context: string[];
  hunks: Hunk[];
}

/** What a patch does to each file. Text that is no patch changes nothing. */
export function changedLines(patch: string): ChangedFile[] {
  // The parser leaves these out.
  const headings = patch.matchAll(/(?<=^|\n)@@ [^@\n]*@@ ?(.*)/g);
  try {
    return parsePatch(patch).flatMap(({ oldFileName, newFileName, hunks }) => {
      const name = newFileName === '/dev/null' ? oldFileName : newFileName;
      const lines = hunks.flatMap((hunk) => hunk.lines);
      const marked = (mark: string) => lines.filter((line) => line.startsWith(mark)).map((line) => line.slice(1));
      const isNew = oldFileName === '/dev/null';
      const sides = { added: marked('+'), removed: marked('-'), context: marked(' ') };
      const after = hunks.map((hunk) => ({
        heading: headings.next().value?.[1] ?? '',
        lines: hunk.lines
          .filter((line) => /^[+ ]/.test(line))
          .map((line) => ({ text: line.slice(1).trimEnd(), isAdded: line.startsWith('+') })),
      }));
      return name ? [{ path: name.replace(/^[ab]\//, ''), isNew, ...sides, hunks: after }] : [];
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
