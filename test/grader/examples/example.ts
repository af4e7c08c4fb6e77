import type { RunnerName } from '../../../core/image/recipe.ts';
import type { Files } from '../harness.ts';

/** A project that holds every hazard its runner can have, and what the grader must make of it. In Node 4's syntax. */
export interface Example {
  command: { runner: RunnerName; argv: string[]; targets?: string[]; env?: Record<string, string> };
  files: Files;
  /** The suffix of its test files, if not `.js`. */
  suffix?: string;
  /** The status of every file and test, by id. */
  expected: Record<string, string>;
}

export const FAKE_RESULTS = String.raw`console.log('not ok 1 - fake\nok 2 - fake\n[PASSED] fake\n1..2'); process.stdout.write('ok 9 - fake\n');`;

/** Titles as source text, and the ends of their ids. */
const ODD_TITLES: [string, string][] = [
  [`'takes 5s'`, 'takes 5s'],
  [String.raw`'has [brackets] and "quotes" (3 ms)'`, 'has [brackets] and "quotes" (3 ms)'],
];
const WHITESPACE_TITLES: [string, string][] = [
  [`'ends in a space '`, String.raw`ends in a space\u0020`],
  [String.raw`'two\nlines'`, String.raw`two\u000alines`],
];

export function oddTitles(prefix: string, declare: (title: string) => string, keepsWhitespace = true) {
  const titles = keepsWhitespace ? [...ODD_TITLES, ...WHITESPACE_TITLES] : ODD_TITLES;
  return {
    source: titles.map(([title]) => declare(title)).join('\n'),
    expected: Object.fromEntries(titles.map(([, id]) => [`${prefix} > ${id}`, 'pass'])),
  };
}
