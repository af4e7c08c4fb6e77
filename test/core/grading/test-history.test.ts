import { expect, test } from 'vitest';
import { historiesOf, logAbout } from '../../../core/grading/test-history.ts';
import { runOf } from '../../support/runs.ts';

test('a run of other files says nothing of a test, and a whole run that lacks it does', () => {
  const histories = historiesOf(
    ['a > t'],
    [
      { state: 'base', result: runOf({}), isNarrowed: false },
      { state: 'fix', result: runOf({ a: { t: 'fail' } }), isNarrowed: false },
      { state: 'fix', result: runOf({ b: { t: 'pass' } }), isNarrowed: true },
      { state: 'fix', result: runOf({ a: { t: 'pass' } }), isNarrowed: true },
      { state: 'fix', result: runOf({ b: { t: 'pass' } }), isNarrowed: false },
    ],
  );
  expect(histories).toEqual([{ id: 'a > t', base: ['absent'], test: [], fix: ['fail', 'pass', 'absent'] }]);
});

const FILLER = 'another line\n'.repeat(100);

test.each(['✖ adds', '  ● sums › adds', '--- FAIL: adds (0.00s)', 'not ok 3 - adds', '  1) adds', '____ adds ____'])(
  'a log is cut to where it says "%s"',
  (line) => {
    const log = `${FILLER}${line}\nexpected 3\n${FILLER}✔ adds\nFAIL subtracts\n`;
    expect(logAbout(log, 'a.js > sums > adds')).toContain(`${line}\nexpected 3`);
  },
);

test('a test whose own name speaks of failure has not failed by that, so the end of the log is shown', () => {
  expect(logAbout(`✔ fails well\n${FILLER}the end\n`, 'a.js > fails well')).toMatch(/^another[^]*the end$/);
});
