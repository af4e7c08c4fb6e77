// The cases that a test program or script names as it prints their results.
import { stripVTControlCharacters } from 'node:util';
import type { TestStatus } from '../../../core/grading/contract.ts';
import type { ReportedTest } from '../../../core/grading/report.ts';

/** Each format is read only if its mark for the result stands in a fixed place of the line. */
const FORMATS = [
  // TAP, as sharness, bats, Perl and GLib print it.
  /^(?<result>ok|not ok)\b *\d* *(?:- *)?(?<name>[^#\n]*?) *(?:# *(?<directive>skip|todo)\b.*|#.*)?$/gim,
  // cmocka, and frameworks that copy GoogleTest. A failure is repeated in the summary.
  /^\[ *(?<result>OK|FAILED|SKIPPED) *\] (?<name>[A-Za-z_]\S*)(?: \(.*\))?$/gm,
  // Unity.
  /^[\w./-]+:\d+:(?<name>\w+):(?<result>PASS|FAIL|IGNORE)\b/gm,
  // Check, when it is verbose.
  /^[\w./-]+:\d+:(?<result>[PFE]):(?<name>[^:\n]+:\w+:\d+): /gm,
  // Qt Test.
  /^(?<result>X?PASS|X?FAIL|SKIP)!? *: (?<name>\w+::\w+\(.*?\))(?: |$)/gm,
  // Automake's and DejaGnu's style.
  /^(?<result>X?PASS|X?FAIL|SKIP|UNSUPPORTED): +(?<name>\S.*)$/gm,
  // Harnesses in Tcl and the shell, with the result first or last.
  /^\[(?<result>ok|err|pass(?:ed)?|fail(?:ed)?|skip(?:ped)?)\]:? +(?<name>\S.*?)(?: in \S+\.tcl)?$/gim,
  /^(?<name>\w.*?) ?\.{3,} *\[?(?<result>ok|pass(?:ed)?|fail(?:ed)?|error|skip(?:ped)?)\]?$/gim,
];

const DURATION = /\s*[([]\s*[\d.]+ ?(?:[mµun]?s|sec\w*)\s*[)\]]$/;
const RANK: TestStatus[] = ['pass', 'skip', 'fail'];

type Line = Partial<Record<'name' | 'result' | 'directive', string>>;

/** Boost.Test says when it enters and leaves a suite or a case, and prints a case's errors in between. */
function boostLines(text: string): Line[] {
  const lines: Line[] = [];
  const path: string[] = [];
  let result = 'ok';
  for (const [, move, kind, name = ''] of text.matchAll(/(Entering|Leaving) test (suite|case) "(.*?)"|error: in "/g)) {
    if (move === 'Entering') path.push(name);
    if (move === 'Leaving' && kind === 'case') lines.push({ name: path.join('/'), result });
    if (move === 'Leaving') path.pop();
    result = move ? 'ok' : 'fail';
  }
  return lines;
}

function statusOf(result: string, directive: string | undefined): TestStatus {
  if (directive !== undefined || /^(skip|ignore|xfail|unsupported)/i.test(result)) return 'skip';
  return /^(ok|p)/i.test(result) ? 'pass' : 'fail';
}

/**
 * The cases in the format that has the most. Cases of one name are one test with the worst of their results, and one
 * with no name is left out, as only its position could tell it from the others.
 */
export function readPrintedCases(output: string): ReportedTest[] {
  const text = stripVTControlCharacters(output).replaceAll('\r', '');
  const inFormats = FORMATS.map((format) => [...text.matchAll(format)].map(({ groups }): Line => groups ?? {}));
  const [lines = []] = [boostLines(text), ...inFormats].sort((a, b) => b.length - a.length);
  const statuses = new Map<string, TestStatus>();
  for (const { name = '', result = '', directive } of lines) {
    const title = name
      .replace(DURATION, '')
      .replace(/0x[0-9a-f]{8,}/g, '0x')
      .trim();
    const status = statusOf(result, directive);
    if (title && RANK.indexOf(status) >= RANK.indexOf(statuses.get(title) ?? 'pass')) statuses.set(title, status);
  }
  return [...statuses].map(([title, status]) => ({ titles: [title], status }));
}

/**
 * A command's own result, and then the cases that it printed. The first stays a test, so that a case which is worded
 * otherwise when it fails, or a crash, still counts.
 */
export function withPrintedCases(whole: ReportedTest[] | undefined, output: string): ReportedTest[] | undefined {
  const [own] = whole ?? [];
  if (!own || whole?.length !== 1) return whole;
  return [
    own,
    ...readPrintedCases(output).map(({ titles, status }) => ({ titles: [...own.titles, ...titles], status })),
  ];
}
