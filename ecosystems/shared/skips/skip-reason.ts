// Works out from a test's source why it is skipped. Most runners report no reason, or only free text.
import type { TestSource } from './test-source.ts';

/**
 * `unavoidable`: the test is for another system or version, is expected to fail, or is always skipped.
 * `missing`: it looks for something that an image could have.
 */
export type SkipReason = 'unavoidable' | 'missing' | 'unknown';

const SKIPS = new RegExp(
  [
    /skip\w*\s*[(:!]|[.@:]skip|\bskip_\w+|\b(run|enabled?)If\b/,
    /xfail|expectedFailure|[.{ ]todo\s*[(:]|@test_broken|\bpending(With|\()|\bx(it|test|describe)\(/,
    /@(Ignore|Disabled|Enabled)|#\[.*\bignore\b|\bDISABLED_|\bassume\w*\(/,
    /^\s*@[\w.]*(require|need|only)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);
/** A test's body, where that follows a skip among the same arguments. */
const CALLBACK = /(\([^()]*\) *=>|\bfunction\b).*/s;
const SET_UP = /\bdef (setUp|setup)\w*\(|\bbefore(All|Each)?\(|^pytestmark\b/;

const MISSING =
  /importorskip|ImportError|NotFound|\bwhich\(|LookPath|exists|installed|not found|missing|environ|\benv\b|Getenv|\bha(s|ve)_/i;
const OTHER_MACHINE = new RegExp(
  [
    /win(dows|32)|\bis_?win|darwin|mac_?os|osx|bsd|cygwin|solaris|platform|os\.name|GOOS|GOARCH|target_os|OnOs\b|endian|32.bit/,
    /version_info|python_?version|\bpy_?[23]\d*|pypy|jython|process\.version|node_?version|runtime\.Version|Jre/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);
/** It skips on another system, and so not in an image. */
const ONLY_ELSEWHERE = /(\bif\b|skipif\(|skip:)\W*[\w.()]+ ===? ['"](win32|windows|nt|darwin)['"]\s*[,):{}]/i;
const EXPECTED_TO_FAIL = /xfail|expectedFailure|\btodo\b|@test_broken/i;
const CONDITION =
  /\b(if|unless|else|elif|except|catch|case|when)\b|(If|Unless)|skip_?(if|unless|on)|assume|cfg_attr|\?|&&|\|\|/;
const PLAIN_SKIP =
  /\b(skip(Test|f|Now)?|XCTSkip|GTEST_SKIP|pending(With)?|x(it|test|describe))\s*[(.]|[.@:]skip\s*$|skip:\s*(true|['"])|@(Ignore|Disabled)\b|#\[ignore|DISABLED_|@test_skip/i;

/** `declaration` is the test's line. Without one, all of the file is read. */
export function skipReason(source: TestSource, declaration: number | undefined): SkipReason {
  const skipsIn = (indexes: number[]) => indexes.filter((index) => SKIPS.test(source.text([index])));
  const reasonsIn = (indexes: number[]) => skipsIn(indexes).flatMap((index) => reasonAt(source, index) ?? []);
  const own = reasonsIn(declaration === undefined ? [...source.lines.keys()] : linesOf(source, declaration));
  const reasons = own.length > 0 ? own : reasonsIn(source.matching(SET_UP).flatMap((index) => source.block(index)));
  if (reasons.includes('missing')) return 'missing';
  return reasons.length > 0 && reasons.every((reason) => reason === 'unavoidable') ? 'unavoidable' : 'unknown';
}

/** The test itself, and the heads of the suites around it. */
function linesOf(source: TestSource, declaration: number): number[] {
  const heads = source.around(declaration).flatMap((index) => [...source.attributes(index), index]);
  return [...heads, ...source.attributes(declaration), ...source.block(declaration)];
}

function reasonAt(source: TestSource, index: number): SkipReason | undefined {
  const line = source.text([index]);
  // What is indented under an open bracket is its arguments. Under anything else it is a body.
  const statement = /[([,]\s*$/.test(line) ? source.text(source.block(index)) : line;
  const start = statement.search(SKIPS);
  const call = statement.slice(0, start) + statement.slice(start).replace(CALLBACK, '');
  const conditions = source
    .around(index)
    .filter((each) => /^\W*(if|unless|else|elif|except|catch|case|when)\b/.test(source.text([each])));
  const text = `${source.text(conditions)}\n${call}`;
  if (ONLY_ELSEWHERE.test(text)) return undefined;
  // Titles and messages are prose, in which any word may stand.
  const code = text.replace(/(['"`])(?:(?!\1).)*\1/g, '""');
  if (EXPECTED_TO_FAIL.test(code) || (PLAIN_SKIP.test(code) && !CONDITION.test(code))) return 'unavoidable';
  if (MISSING.test(code)) return 'missing';
  if (OTHER_MACHINE.test(code)) return 'unavoidable';
  return MISSING.test(text) ? 'missing' : 'unknown';
}
