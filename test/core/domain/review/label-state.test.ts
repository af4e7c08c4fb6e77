import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  isBlind,
  isDrawnForCheck,
  isKept,
  ROLES,
  labelStateOf,
  whyBarred,
  type Label,
  type Role,
} from '../../../../core/domain/review/label-state.ts';
import type { Scores } from '../../../../core/domain/review/questionnaire.ts';

const KEEP: Scores = { defect: 0, clarity: 3, fairness: 3, time: 0 };
const UNFAIR = { ...KEEP, fairness: 1 };
const labels = (...given: [Role, Scores][]): Label[] =>
  given.map(([role, scores], i) => ({ reviewerId: i + 1, role, scores }));
const pair = (a: Scores, b: Scores) => labels(['label', a], ['label', b]);

test('two labels with one outcome and difficulty decide, with the stricter of each answer', () => {
  expect(labelStateOf(labels(['label', KEEP]), false)).toMatchObject({
    step: 'label',
    outcome: 'pending',
    scores: null,
  });
  expect(labelStateOf(pair({ ...KEEP, clarity: 2, time: 2 }, { ...KEEP, fairness: 2, time: 3 }), false)).toEqual({
    ...{ step: 'done', outcome: 'accepted', reason: null },
    scores: { defect: 0, clarity: 2, fairness: 2, time: 3 },
  });
  expect(labelStateOf(pair(UNFAIR, { ...UNFAIR, time: 3 }), false)).toMatchObject({
    step: 'done',
    reason: 'unfair-tests',
  });
});

test.each([
  ['whether to keep', KEEP, UNFAIR],
  ['the difficulty', KEEP, { ...KEEP, time: 1 }],
  ['the reason', { ...KEEP, clarity: 0 }, UNFAIR],
])('labels that differ on %s are settled by a third', (_what, a, b) => {
  expect(labelStateOf(pair(a, b), true)).toMatchObject({ step: 'settle', outcome: 'pending' });
  expect(labelStateOf(labels(['label', a], ['label', b], ['settle', b]), false)).toMatchObject({
    step: 'done',
    scores: b,
  });
});

test('an outcome stands until a check disputes it, and is then settled for good', () => {
  const agreed: [Role, Scores][] = [
    ['label', KEEP],
    ['label', KEEP],
  ];
  expect(labelStateOf(labels(...agreed), true)).toMatchObject({ step: 'check', outcome: 'accepted' });
  expect(labelStateOf(labels(...agreed, ['check', { ...KEEP, time: 2 }]), true)).toMatchObject({
    step: 'done',
    scores: KEEP,
  });
  expect(labelStateOf(labels(...agreed, ['check', UNFAIR]), true)).toMatchObject({
    step: 'settle',
    outcome: 'pending',
  });
  expect(labelStateOf(labels(...agreed, ['check', UNFAIR], ['settle', UNFAIR]), true)).toMatchObject({
    step: 'done',
    outcome: 'rejected',
  });
});

test('whatever reviewers try, the first two labels and the check come from different people', () => {
  const score = fc.integer({ min: 0, max: 3 });
  const scores = fc.record({ defect: fc.constant(0), clarity: score, fairness: score, time: score });
  const attempt = fc.record({ reviewerId: fc.nat(3), role: fc.constantFrom(...ROLES), scores });
  fc.assert(
    fc.property(fc.array(attempt, { size: 'medium' }), fc.boolean(), (attempts, isSampled) => {
      const given: Label[] = [];
      for (const label of attempts) {
        const review = { ...labelStateOf(given, isSampled), labels: given, viewers: [] };
        if (!whyBarred(label.role, label.reviewerId, review)) given.push(label);
      }
      expect(given.map(({ role }) => role[0]).join('')).toMatch(isSampled ? /^l{0,2}$|^lls*c?s*$/ : /^l{0,2}$|^lls*$/);
      const blind = given.filter(({ role }) => role !== 'settle').map(({ reviewerId }) => reviewerId);
      expect(new Set(blind).size).toBe(blind.length);
      const state = labelStateOf(given, isSampled);
      expect(state.outcome).toBe(state.scores ? (isKept(state.scores) ? 'accepted' : 'rejected') : 'pending');
    }),
    { seed: 1 },
  );
});

test('whoever may label or check a task is blind to it, and whoever has read its labels may not check it', () => {
  const review = fc.record({
    step: fc.constantFrom(...ROLES, 'done' as const),
    labels: fc.array(fc.record({ reviewerId: fc.nat(5) }), { maxLength: 3 }),
    viewers: fc.array(fc.nat(5), { maxLength: 2 }),
  });
  fc.assert(
    fc.property(review, fc.option(fc.nat(5), { nil: undefined }), (each, reviewerId) => {
      const may = (role: Role) => !whyBarred(role, reviewerId, each);
      if (may('label') || may('check')) expect([isBlind(reviewerId, each), may('settle')]).toEqual([true, false]);
      if (each.viewers.some((viewer) => viewer === reviewerId)) expect(may('check')).toBe(false);
    }),
    { seed: 1 },
  );
});

test('the draw for a check takes the share that was asked for', () => {
  const drawn = (percent: number) =>
    Array.from({ length: 2000 }, (_, id) => isDrawnForCheck('c', id, percent)).filter(Boolean).length;
  expect([drawn(0), drawn(100)]).toEqual([0, 2000]);
  expect(drawn(10) / 2000).toBeCloseTo(0.1, 1);
});
