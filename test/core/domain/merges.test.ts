import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Commit } from '../../../core/domain/changes/history.ts';
import { findMerges, type History } from '../../../core/domain/changes/merges.ts';
import { blankPull } from '../../../core/domain/changes/pull-request.ts';
import { matchStored } from '../../../core/domain/changes/relisting.ts';
import { keysOf } from '../../../core/domain/collections/exclusions.ts';

/** A straight history, a day a commit. It is given oldest first. */
function lineOf(...commits: (string | Partial<Commit>)[]): Commit[] {
  const line = commits.map((given, i) => {
    const time = new Date(Date.UTC(2020, 0, i + 1)).toISOString();
    const plain = { id: `c${i}`, parents: [`c${i - 1}`], author: 'A', authoredAt: time, committedAt: time };
    return { ...plain, message: '', ...(typeof given === 'string' ? { message: given } : given) };
  });
  return line.reverse();
}

function mergesOf(commits: Commit[], more: Partial<History> = {}) {
  const none = { otherBranches: new Map(), heads: new Map(), beforeHeads: new Set<string>() };
  return findMerges({ defaultBranch: 'main', commits, ...none, ...more });
}

const owners = (...args: Parameters<typeof mergesOf>) =>
  Object.fromEntries(mergesOf(...args).map(({ commit, isSuperseded }) => [commit.id, !isSuperseded]));

test('every merge is found once, and each number stands for exactly one', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 12 }), { maxLength: 40 }), (numbers) => {
      const merges = mergesOf(lineOf(...numbers.map((number) => `Change (#${number})`)));
      expect(merges.map(({ number }) => number)).toEqual(numbers);
      const owned = merges.filter(({ isSuperseded }) => !isSuperseded).map(({ number }) => number);
      expect(owned.sort()).toEqual([...new Set(numbers)].sort());
      const stored = merges.map(({ number, commit }) => ({ pull: { ...blankPull(number), mergeCommit: commit.id } }));
      const matches = matchStored(merges, stored.toReversed());
      expect(merges.map((merge) => matches.get(merge))).toEqual(stored);
    }),
    { seed: 1 },
  );
});

test('numbers that start again are a new numbering, and a late or cited one is not', () => {
  const numberings = (...numbers: number[]) =>
    mergesOf(lineOf(...numbers.map((number) => `Change (#${number})`))).map(({ numbering }) => numbering);
  expect(numberings(5, 40, 41, 2, 5, 6)).toEqual([1, 1, 1, 0, 0, 0]);
  expect(numberings(5, 40, 41, 5, 42, 3, 43)).toEqual([0, 0, 0, 0, 0, 0, 0]);
});

test('a revert or follow-up is counted, and leaves the number to what it cites', () => {
  const commits = lineOf('Add (#5)', 'Other (#6)', 'Revert Add (#5)', 'Follow up (#6)', 'More (#7)');
  expect(owners(commits)).toEqual({ c0: true, c1: true, c2: false, c3: false, c4: true });
});

test('a cherry-pick, and a commit of the pull request itself, are not merges', () => {
  const commits = lineOf(
    'Start',
    'Add (#5)',
    { message: 'Merge pull request #5 from a/b', parents: ['c0', 'c1'] },
    'Fix (#6)',
  );
  const backport = { ...commits[0]!, id: 'backport', message: '[1.x] Fix (#6)' };
  expect(owners(commits, { otherBranches: new Map([['1.x', [backport]]]) })).toEqual({ c2: true, c3: true });
});

test('a head belongs to the numbering that it is from, even if it was merged by a rebase', () => {
  const commits = lineOf('Start', 'Old (#1)', 'Old (#2)', 'Old (#9)', 'New (#1)', 'Rebased');
  const heads = new Map([
    [1, { ...commits.at(-1)!, id: 'early', message: 'Draft' }],
    [2, { ...commits[0]!, id: 'late' }],
  ]);
  expect(owners(commits, { heads, beforeHeads: new Set(['c2']) })).toEqual({
    ...{ c1: true, c4: false },
    ...{ c2: false, c5: true, c3: true },
  });
});

test("today's numbers exclude only the merge that they stand for", () => {
  const task = { repo: 'a/b', issues: [{ number: 3, title: '' }] };
  const old = { ...task, number: 1_000_002, pull: { number: 2, numbering: 1, isSuperseded: true } };
  expect(keysOf(old)).toEqual(['pull request a/b#1000002']);
  expect(keysOf({ ...task, number: 2_000_002, pull: { number: 2 } })).toContain('pull request a/b#2');
});
