import { expect, test } from 'vitest';
import { findExcused } from '../../../core/grading/excuses.ts';
import { runOf } from '../../support/runs.ts';

/** `p` passes, `f` fails, and `!` is a run that was cut short. */
function runs(marks: string) {
  const left = marks.split('');
  return () => {
    const mark = left.shift();
    if (!mark) throw new Error('it was run once too often');
    return Promise.resolve(
      mark === '!' ? runOf({}, { ending: 'timeout' }) : runOf({ a: { old: mark === 'p' ? 'pass' : 'fail' } }),
    );
  };
}

test.each([
  ['passes with the reference patch, whatever a second try would give', 'pp', '', false],
  ['has no result with the reference patch', '!!', '', false],
  ['fails now and then with both', 'pf', 'fp', true],
  ['fails now and then with the reference patch, and always with the prediction', 'pf', 'ff', false],
  ['no longer passes with the reference patch', 'ff', '', true],
])('a failed test that %s', async (_what, reference, prediction, isExcused) => {
  const reruns = { repeats: 3, isReference: false, withReference: runs(reference), withPrediction: runs(prediction) };
  expect(await findExcused(await runs('f')(), ['a > old'], reruns)).toEqual(isExcused ? ['a > old'] : []);
});

test("the reference patch's own failure is evidence", async () => {
  const reruns = { repeats: 3, isReference: true, withReference: runs('pp'), withPrediction: runs('') };
  expect(await findExcused(await runs('f')(), ['a > old'], reruns)).toEqual(['a > old']);
});
