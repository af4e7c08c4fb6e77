import fc from 'fast-check';
import { expect, it } from 'vitest';
import { assignIds } from '../../../core/grading/ids.ts';
import type { ReportedFile } from '../../../core/grading/report.ts';

function idsOf(...tests: string[][]): string[] {
  const file: ReportedFile = {
    path: 'a.js',
    status: 'clean',
    tests: tests.map((titles) => ({ titles, status: 'pass' })),
  };
  return assignIds([file]).flatMap((result) => result.tests.map((test) => test.id));
}

it.each([
  [['suite', 'takes 5s'], 'a.js > suite > takes 5s'],
  [['[a] "b" é 🎉'], 'a.js > [a] "b" é 🎉'],
  [['space '], String.raw`a.js > space\u0020`],
  [['a\r\nb\0'], String.raw`a.js > a\u000d\u000ab\u0000`],
  [['half \ud83c'], String.raw`a.js > half \ud83c`],
  [['>>>>> End'], String.raw`a.js > >>>>\u003e End`],
  [[''], 'a.js > (untitled)'],
])('names %j', (titles, id) => {
  expect(idsOf(titles)).toEqual([id]);
});

it('numbers repeats without taking the id of another title', () => {
  expect(idsOf(['x'], ['x'], ['x #2'], ['x'])).toEqual(['a.js > x', 'a.js > x #3', 'a.js > x #2', 'a.js > x #4']);
});

it('merges the reports of one file, and counts tests that never ran', () => {
  const reports: ReportedFile[] = [
    { path: 'a.js', status: 'failed', tests: [{ titles: ['x'], status: null }] },
    { path: 'a.js', status: 'clean', tests: [{ titles: ['x'], status: 'pass' }] },
  ];
  expect(assignIds(reports)).toEqual([
    { id: 'a.js', status: 'failed', tests: [{ id: 'a.js > x #2', status: 'pass' }] },
  ]);
});

it('gives ids that are unique, safe to carry, and independent of the order of files', () => {
  const hazards = [
    'a',
    ' ',
    ' > ',
    '>>>',
    ' #2',
    '\n',
    '\0',
    '\x1f',
    '\x85',
    '\xa0',
    '\u2028',
    '\ud83c',
    '\udf89',
    '\\u0020',
  ];
  const text = fc.oneof(fc.string({ unit: fc.constantFrom(...hazards), maxLength: 3 }), fc.string({ unit: 'binary' }));
  const test = fc.record({
    titles: fc.array(text, { minLength: 1, maxLength: 2 }),
    status: fc.constant('pass' as const),
  });
  const path = fc.constantFrom('a', 'a > a', 'a > a #2', 'b ', 'c\n');
  const file = fc.record({ path, status: fc.constant('clean' as const), tests: fc.array(test, { maxLength: 20 }) });

  const property = fc.property(fc.uniqueArray(file, { selector: ({ path }) => path }), (files) => {
    const results = assignIds(files);
    const ids = results.flatMap((result) => [result, ...result.tests]).map(({ id }) => id);
    expect(new Set(ids).size).toBe(files.length + files.flatMap(({ tests }) => tests).length);
    // Python strips a few control characters besides whitespace; jsonb refuses NUL and lone surrogates.
    expect(ids.filter((id) => /[\p{Cc}\p{Cs}\u2028\u2029]|^\s|\s$|>{5}/u.test(id))).toEqual([]);
    expect(assignIds(files.toReversed())).toEqual(results);
  });
  fc.assert(property, { seed: 20240229, numRuns: 1000 });
});
