import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildFunnel, groupBuildFailures, total, type Tally } from '../../../core/domain/collections/funnel.ts';
import { STAGES } from '../../../core/domain/stages.ts';

test('an item counts as passed at every stage before its own', () => {
  const [screen, harvest, environment, , filter] = buildFunnel([
    { stage: 'screen', outcome: 'accepted', reason: null, count: 1 },
    { stage: 'screen', outcome: 'rejected', reason: 'no-ci', count: 2 },
    { stage: 'harvest', outcome: 'rejected', reason: 'no-linked-issue', count: 5 },
    { stage: 'environment', outcome: 'pending', reason: 'target-reached', count: 3 },
    { stage: 'environment', outcome: 'errored', reason: 'disk-full', count: 1 },
    { stage: 'filter', outcome: 'accepted', reason: null, count: 2 },
  ]);
  expect(screen).toMatchObject({ unit: 'repository', entered: 3, passed: 1, rejected: { 'no-ci': 2 } });
  expect(harvest).toMatchObject({ unit: 'pull request', entered: 11, passed: 6 });
  expect(environment).toMatchObject({
    entered: 6,
    passed: 2,
    pending: 3,
    held: { 'target-reached': 3 },
    errored: { 'disk-full': 1 },
  });
  expect(filter).toMatchObject({ entered: 2, passed: 2 });
});

test('every count adds up, and what passes a stage enters the next', () => {
  const tally = fc
    .record({
      stage: fc.constantFrom(...STAGES),
      outcome: fc.constantFrom('accepted', 'rejected', 'errored', 'pending'),
      reason: fc.constantFrom('one', 'other'),
      count: fc.nat(100),
    })
    .filter(({ stage, outcome }: Tally) => outcome !== 'accepted' || stage === 'screen' || stage === 'filter');
  fc.assert(
    fc.property(fc.array(tally), (tallies) => {
      const stages = buildFunnel(tallies);
      for (const [i, { entered, passed, pending, rejected, errored }] of stages.entries()) {
        expect(entered).toBe(passed + pending + total(rejected) + total(errored));
        if (i > 1) expect(entered).toBe(stages[i - 1]?.passed);
      }
    }),
    { seed: 1 },
  );
});

test('failed builds are grouped by cause and then by repository, largest first', () => {
  const rows = [
    { cause: 'unknown', repo: 'a/a', count: 4 },
    { cause: 'compile-error', repo: 'a/a', count: 2 },
    { cause: 'compile-error', repo: 'b/b', count: 3 },
  ];
  expect(groupBuildFailures(rows)).toEqual([
    {
      cause: 'compile-error',
      count: 5,
      repos: [
        { repo: 'b/b', count: 3 },
        { repo: 'a/a', count: 2 },
      ],
    },
    { cause: 'unknown', count: 4, repos: [{ repo: 'a/a', count: 4 }] },
  ]);
});
