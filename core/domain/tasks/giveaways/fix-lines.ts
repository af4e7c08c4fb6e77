// The lines of a fix that would give it away, and where a text has them.
import { unique, without } from '../../../util/text.ts';
import type { Change } from '../../changes/change.ts';
import { changedCode, changedLines, isCodeComment } from '../../changes/changed-lines.ts';
import { isOnlySignature } from '../interface/declarations.ts';

/** Shorter lines, such as `return null`, are found anywhere, so they count only as a whole line. */
const TELLING = 20;
const SHORTEST = 8;
const LITERAL = /(["'`])(?:(?!\1).)*\1/g;
/** A line without these is data, such as a message, which the issue may well have to give. */
const LOGIC = /[=(]|->|<-|&&|\|\||^\s*(?:return|if|elif|else|for|while|raise|throw|yield|except|del)\b/;
const IMPORT = /^\s*(?:import|from|use|using|open|package|#\s*include)\b|\brequire\s*\(/;

/** Spacing, the kind of quotation mark and what ends a line are matters of style. */
export function squeezed(text: string): string {
  return text.replace(/[\s;{}]|,\s*$/gm, '').replace(/['"]/g, '"');
}

export interface FixLines {
  paths: string[];
  /** All that it adds, and that the code around it does not have already. */
  added: Set<string>;
  removed: Set<string>;
  /** Every line of its hunks. */
  nearby: Set<string>;
  /** The added lines that do something. A signature or an import only says what is wanted. */
  logic: string[];
  /** What the test patch adds. An example may share that with the fix. */
  tests: string;
}

export function fixLinesOf({ fixPatch, testPatch }: Pick<Change, 'fixPatch' | 'testPatch'>): FixLines {
  const files = changedCode(fixPatch.toString());
  const removed = files.flatMap((file) => file.removed.map(squeezed));
  const before = [...removed, ...files.flatMap((file) => file.context.map(squeezed))];
  const added = files.flatMap(({ path, added: lines }) => lines.map((line) => ({ path, line })));
  const logic = added.filter(
    ({ path, line }) =>
      !isCodeComment(line) &&
      !IMPORT.test(line) &&
      LOGIC.test(line.replace(LITERAL, '')) &&
      !isOnlySignature(path, line),
  );
  const fresh = (lines: typeof added) => without(unique(lines.map(({ line }) => squeezed(line))), before);
  const tests = changedLines(testPatch.toString()).flatMap((file) => file.added);
  return {
    paths: files.map(({ path }) => path),
    added: new Set(fresh(added)),
    removed: new Set(removed),
    nearby: new Set([...before, ...fresh(added)]),
    logic: fresh(logic).filter(({ length }) => length >= SHORTEST),
    tests: squeezed(tests.join('\n')),
  };
}

/** The lines of a text as code: with no fence, and none of the marks of a quotation or a diff. */
export function codeLinesOf(text: string): string[] {
  const lines = text.split('\n').filter((line) => !/^[\s>]*(?:```|~~~)\w*\s*$/.test(line));
  return lines
    .map((line) => squeezed(line.replace(/<\/?(?:pre|code)>/g, '').replace(/^[\s>]*[-+]?/, '')))
    .filter(Boolean);
}

export function inlineCodeOf(text: string): string[] {
  return text.match(/`[^`\n]+`/g) ?? [];
}

/** Those of these lines of the fix that a text has. */
export function quotedIn(text: string, lines: readonly string[]): string[] {
  const own = codeLinesOf(text);
  const whole = new Set([...own, ...inlineCodeOf(text).map((code) => squeezed(code.slice(1, -1)))]);
  const joined = own.join('');
  return lines.filter((line) => (line.length >= TELLING ? joined.includes(line) : whole.has(line)));
}

/** Whether a line of a text has one of these lines of the fix, or is a piece of one that was broken up. */
export function isAmong(line: string, quoted: readonly string[]): boolean {
  const code = codeLinesOf(line).join('');
  return quotedIn(line, quoted).length > 0 || (code.length >= SHORTEST && quoted.some((each) => each.includes(code)));
}

/** Whether code has a line that the fix adds, of whatever kind, among the lines that stand around it in the source. */
export function isPatchedSource(codeLines: readonly string[], { added, nearby, tests }: FixLines): boolean {
  const own = codeLines.filter((line) => line.length >= SHORTEST && nearby.has(line) && !tests.includes(line));
  return own.some((line) => added.has(line)) && own.filter((line) => !added.has(line)).length >= 2;
}

/** Whether a text is a diff of the fix, or of another change to the same place. */
export function isDiffOfFix(text: string, fix: FixLines): boolean {
  const lines = text.split('\n').map((line) => line.replace(/^[\s>]*(?=[-+])/, ''));
  const marked = (mark: RegExp) => lines.filter((line) => mark.test(line)).map((line) => squeezed(line.slice(1)));
  const plus = marked(/^\+(?!\+\+ )/);
  const minus = marked(/^-(?!-- )/);
  const headers = lines.filter((line) => /^(?:diff -|\+\+\+ |--- )/.test(line));
  const namesFile = headers.some((line) => fix.paths.some((path) => line.includes(path)));
  if (namesFile && plus.length + minus.length > 0) return true;
  // Without a sign of being a diff, these lines may be a list.
  const isDiff = plus.length > 0 || /^[\s>]*(?:(?:```|~~~) ?(?:diff|patch)|@@ )/m.test(text);
  const isIn = (known: Set<string>) => (line: string) => line.length >= SHORTEST && known.has(line);
  // A change to how the project is called shares lines with the tests, and shows what is wanted.
  const isOwn = (line: string) => !fix.tests.includes(line);
  return isDiff && (plus.filter(isOwn).some(isIn(fix.added)) || minus.filter(isOwn).some(isIn(fix.removed)));
}
