import { expect, test } from 'vitest';
import {
  difficultyOf,
  problemsIn,
  scoresOf,
  whyDropped,
  type Answers,
} from '../../../../core/domain/review/questionnaire.ts';
import { reviewerName } from '../../../../core/domain/review/reviewer.ts';
import { answersOf } from '../../../support/synthetic.ts';

test.each<[Answers, string | null, string | null]>([
  [{ clarity: '2', fairness: '2' }, null, 'easy'],
  [{ time: '1' }, null, 'medium'],
  [{ time: '2' }, null, 'hard'],
  [{ time: '3' }, null, 'hard'],
  [{ clarity: '1' }, 'unclear-statement', 'easy'],
  [{ fairness: '1' }, 'unfair-tests', 'easy'],
  [{ clarity: '0', fairness: '0' }, 'unclear-statement', 'easy'],
  [{ defect: '1' }, 'serious-defect', null],
])('%o drops a task as %s, at the difficulty %s', (given, reason, difficulty) => {
  const scores = scoresOf(answersOf(given));
  expect([whyDropped(scores), difficultyOf(scores)]).toEqual([reason, difficulty]);
});

test('each question that is asked needs an answer, and a defect ends the questions', () => {
  expect(problemsIn(answersOf({ defectWhy: '' }))).toEqual({});
  expect(problemsIn(answersOf({ summary: 'x'.repeat(49) + ' ', clarity: '4', timeWhy: ' ', confidence: '0' }))).toEqual(
    {
      summary: 'Write at least 50 characters.',
      clarity: 'Choose an answer.',
      timeWhy: 'Give a reason.',
      confidence: 'Choose an answer.',
    },
  );
  expect(problemsIn({ summary: 'x'.repeat(50), defect: '1' })).toEqual({ defectWhy: 'Give a reason.' });
  expect(problemsIn(answersOf({ timeWhy: 'x'.repeat(10_001) }))).toEqual({ timeWhy: 'Keep it to 10,000 characters.' });
});

test('a name is one reviewer however it is typed', () => {
  expect(reviewerName('  Zoe\u0308   O’Neil ')).toEqual({ name: 'Zoë O’Neil', key: 'zoë o’neil' });
  for (const name of ['', '=1+1', '<b>', 'x'.repeat(65)]) expect(() => reviewerName(name)).toThrow(/^Give a name/);
});
