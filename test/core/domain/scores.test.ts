import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outcomeOf, type EvaluatedTask } from '../../../core/domain/evaluations/evaluation.ts';
import { compareScores, scoresBy, scoresOf } from '../../../core/domain/evaluations/scores.ts';
import { gradeOf } from '../../../core/grading/grade.ts';
import { runOf } from '../../support/runs.ts';

const LISTED = { failToPass: ['a > new'], passToPass: ['a > old'] };

/** `R` resolves, `u` does not, and `!` errored. */
function taskOf(language: string, marks: string): EvaluatedTask {
  const attempts = marks.split('').map((mark, i) => {
    const grade =
      mark === '!' ? null : gradeOf(runOf({ a: { old: 'pass', new: mark === 'R' ? 'pass' : 'fail' } }), LISTED);
    return {
      attempt: i + 1,
      model: null,
      outcome: grade?.outcome ?? ('errored' as const),
      grade,
      reason: null,
      detail: null,
    };
  });
  return { id: marks, language, origin: 'issue', attempts };
}

test('a listed test that is skipped or absent has failed, and an unlisted one decides nothing', () => {
  expect(gradeOf(runOf({ a: { new: 'skip' } }), LISTED)).toMatchObject({
    outcome: 'unresolved',
    failToPass: { passed: 0, failed: ['a > new'] },
    passToPass: { passed: 0, failed: ['a > old'] },
  });
  expect(gradeOf(runOf({ a: { old: 'pass', new: 'pass', other: 'fail' } }), LISTED).outcome).toBe('resolved');
  expect(gradeOf(runOf({}, { ending: 'not-applied' }), LISTED).outcome).toBe('not-applied');
});

test('scores, overall and by language', () => {
  const [all, go, rust] = scoresOf([
    taskOf('go', 'RR'),
    taskOf('go', 'Ru'),
    taskOf('rust', 'uu'),
    taskOf('rust', 'RRuu'),
  ]);
  expect(all).toEqual({
    ...{ language: 'all', tasks: 4, k: 2, passAt1: 0.5 },
    standardError: expect.closeTo(Math.sqrt(0.5 / 3 / 4)),
    passAtK: expect.closeTo((1 + 1 + 0 + 5 / 6) / 4),
    allK: expect.closeTo((1 + 1 / 6) / 4),
  });
  expect(go).toMatchObject({ language: 'go', passAt1: 0.75, standardError: 0.25, passAtK: 1, allK: 0.5 });
  expect(rust).toMatchObject({ language: 'rust', passAt1: 0.25 });
});

test('our own faults count neither way', () => {
  expect(scoresOf([taskOf('go', 'R!'), taskOf('go', '!!')])[0]).toMatchObject({
    tasks: 1,
    passAt1: 1,
    standardError: null,
  });
  expect(['u!', 'R!', 'uu'].map((marks) => outcomeOf(taskOf('go', marks)))).toEqual([
    'errored',
    'resolved',
    'unresolved',
  ]);
});

test('all-k is at most pass@1, which is at most pass@k', () => {
  fc.assert(
    fc.property(fc.array(fc.stringMatching(/^[Ru]{1,8}$/), { minLength: 1 }), (marks) =>
      scoresOf(marks.map((each) => taskOf('go', each))).every(
        ({ allK, passAt1, passAtK }) =>
          0 <= allK && allK <= passAt1 + 1e-9 && passAt1 <= passAtK + 1e-9 && passAtK <= 1,
      ),
    ),
    { seed: 1 },
  );
});

test('scores by origin', () => {
  const tasks = [taskOf('go', 'R'), taskOf('go', 'u'), { ...taskOf('go', 'R'), origin: 'commit' }];
  expect(scoresBy(tasks, 'origin').map(({ name, passAt1 }) => [name, passAt1])).toEqual([
    ['all', 2 / 3],
    ['commit', 1],
    ['issue', 0.5],
  ]);
});

test('two runs are compared task by task, on those that both have a score for', () => {
  const run = (...marks: string[]) => marks.map((each, i) => ({ ...taskOf('go', each), id: String(i) }));
  // The differences are 1, 0 and 0.5, whose standard deviation is 0.5.
  expect(compareScores(run('u', 'R', 'uu', '!', 'R'), run('R', 'R', 'Ru', 'R'))).toMatchObject({
    difference: 0.5,
    standardError: expect.closeTo(0.5 / Math.sqrt(3)),
    pairs: { length: 3 },
  });
  expect(compareScores(run('R'), run('!'))).toBeUndefined();
});
