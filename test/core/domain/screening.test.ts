import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Config } from '../../../core/domain/collections/config.ts';
import type { RepositoryFacts } from '../../../core/domain/repositories/repository.ts';
import { screen } from '../../../core/domain/repositories/screening.ts';

const now = new Date('2025-01-01T00:00:00Z');
const daysAgo = (days: number) => new Date(now.getTime() - days * 86_400_000).toISOString();
const rules = Config.parse({}).screen;
const facts: RepositoryFacts = {
  name: 'acme/widgets',
  githubId: 1,
  cloneUrl: null,
  defaultBranch: 'main',
  language: 'go',
  stars: 1200,
  archived: false,
  fork: false,
  createdAt: daysAgo(1000),
  lastCommitAt: daysAgo(1),
  license: null,
  ciFiles: ['.travis.yml'],
};

it('gives the evidence for every rule', () => {
  expect(screen({ ...facts, fork: true, stars: null }, rules, now)).toEqual({
    reason: 'fork',
    checks: [
      { rule: 'archived', passed: true, evidence: 'It is not archived.' },
      { rule: 'fork', passed: false, evidence: 'It is a fork, which is not allowed.' },
      { rule: 'too-few-stars', passed: null, evidence: 'Its stars are unknown; the minimum is 500.' },
      {
        rule: 'unmaintained',
        passed: true,
        evidence:
          'It was maintained for 999 days (the minimum is 182 days), and its last commit was 1 day ago (the maximum is 365 days).',
      },
      { rule: 'no-ci', passed: true, evidence: 'It has CI: .travis.yml.' },
    ],
  });
});

it.each<[Partial<RepositoryFacts>, Partial<typeof rules>, string | null]>([
  [{ stars: 500 }, {}, null],
  [{ stars: 499 }, {}, 'too-few-stars'],
  [{ stars: null }, {}, null],
  [{ archived: true, stars: 0 }, {}, 'archived'],
  [{ archived: true, fork: true }, { allowArchived: true, allowForks: true }, null],
  [{ createdAt: daysAgo(183) }, {}, null],
  [{ createdAt: daysAgo(182) }, {}, 'unmaintained'],
  [{ createdAt: daysAgo(10), lastCommitAt: daysAgo(-900) }, {}, 'unmaintained'],
  [{ createdAt: daysAgo(0) }, { minMaintainedDays: 0 }, null],
  [{ lastCommitAt: daysAgo(365) }, {}, null],
  [{ lastCommitAt: daysAgo(366) }, {}, 'unmaintained'],
  [{ ciFiles: [] }, {}, 'no-ci'],
  [{ ciFiles: [] }, { requireCi: false }, null],
])('%j under %j gives %j', (changedFacts, changedRules, reason) => {
  expect(screen({ ...facts, ...changedFacts }, { ...rules, ...changedRules }, now).reason).toBe(reason);
});

it('passes stars from the minimum up', () => {
  fc.assert(
    fc.property(fc.nat(20), fc.nat(20), (stars, minStars) => {
      expect(screen({ ...facts, stars }, { ...rules, minStars }, now).reason === null).toBe(stars >= minStars);
    }),
    { seed: 1 },
  );
});
