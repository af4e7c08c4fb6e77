import fc from 'fast-check';
import { expect, test } from 'vitest';
import { agreementIn, agreementOf } from '../../../../core/domain/review/agreement.ts';

const table = (counts: number[][]) =>
  counts.flatMap((row, a) => row.map((count, b) => ({ answers: [a, b] as const, count })));

test.each([
  // 70% agree, and chance gives 0.5 × 0.6 + 0.5 × 0.4.
  [
    [
      [20, 5],
      [10, 15],
    ],
    0.4,
  ],
  [
    [
      [3, 0],
      [0, 4],
    ],
    1,
  ],
  [
    [
      [0, 2],
      [2, 0],
    ],
    -1,
  ],
  [
    [
      [1, 1],
      [1, 1],
    ],
    0,
  ],
  [[[9]], null],
  [[], null],
])('the kappa of %j is %s', (counts, kappa) => {
  expect(agreementOf(table(counts)).kappa).toBe(kappa);
});

test('kappa lies between -1 and 1, and is the same whichever reviewer comes first', () => {
  const rating = fc.record({ answers: fc.tuple(fc.nat(3), fc.nat(3)), count: fc.nat(50) });
  fc.assert(
    fc.property(fc.array(rating), (ratings) => {
      const agreement = agreementOf(ratings);
      expect(Math.abs(agreement.kappa ?? 0)).toBeLessThanOrEqual(1);
      expect(agreementOf(ratings.map(({ answers: [a, b], count }) => ({ answers: [b, a] as const, count })))).toEqual(
        agreement,
      );
    }),
    { seed: 1 },
  );
});

test('a question that a defect left unasked is not counted', () => {
  const keep = { defect: 0, clarity: 3, fairness: 3, time: 0 };
  const defective = { defect: 1, clarity: null, fairness: null, time: null };
  const agreement = agreementIn([
    { reviewers: ['a', 'b'], scores: [keep, keep], count: 3 },
    { reviewers: ['a', 'c'], scores: [keep, defective], count: 1 },
  ]);
  expect(agreement.keep).toEqual({ tasks: 4, same: 0.75, kappa: 0 });
  expect(agreement.questions.map(({ tasks }) => tasks)).toEqual([4, 3, 3, 3]);
  expect(agreement.pairs).toMatchObject([
    { reviewers: ['a', 'b'], same: 1 },
    { reviewers: ['a', 'c'], same: 0 },
  ]);
});
