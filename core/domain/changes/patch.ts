import { sha256 } from '../../util/hash.ts';
import { classifyPath, isFixCode } from '../files/paths.ts';

export interface FilePatch {
  path: string;
  diff: Buffer;
  /** Which patch it belongs to, where its path would mislead: for inline tests, and for shipped code in a test folder. */
  side?: 'test' | 'code';
}

/** Cuts a diff made without rename detection into one piece for each of `paths`, which are in git's order. */
export function filePatches(diff: Buffer, paths: readonly string[]): FilePatch[] {
  // Latin-1 maps bytes to characters one to one, so offsets in the text are offsets in the diff.
  const headers = [...diff.toString('latin1').matchAll(/(?<![^\n])diff --git [^\n]*/g)];
  // A file that becomes a symlink has two sections under one header.
  const starts = headers.filter((header, i) => header[0] !== headers[i - 1]?.[0]).map((header) => header.index);
  if (starts.length !== paths.length) throw new Error(`git gave ${starts.length} diffs for ${paths.length} files`);
  return paths.map((path, i) => ({ path, diff: diff.subarray(starts[i], starts[i + 1]) }));
}

export function splitPatch(files: readonly FilePatch[]) {
  const tests = files.filter(({ path, side }) => (side ?? classifyPath(path)) === 'test');
  const fix = files.filter((file) => !tests.includes(file));
  return {
    testPatch: Buffer.concat(tests.map(({ diff }) => diff)),
    fixPatch: Buffer.concat(fix.map(({ diff }) => diff)),
    testFiles: tests.map(({ path }) => path),
    fixFiles: fix.map(({ path }) => path),
    fingerprint: fingerprint(fix.filter(({ path }) => isFixCode(path))),
  };
}

/** Leaves out context, line numbers and docs, which all move between two merges of one fix. */
function fingerprint(files: readonly FilePatch[]): string {
  const edits = files.map(({ path, diff }) => {
    const lines = diff.toString('latin1').split('\n');
    const firstHunk = lines.findIndex((line) => line.startsWith('@@'));
    return [path, firstHunk < 0 ? lines : lines.slice(firstHunk).filter((line) => /^[+-]/.test(line))];
  });
  return sha256(JSON.stringify(edits));
}
