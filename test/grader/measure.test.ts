import { afterAll, beforeAll, expect, it } from 'vitest';
import type { FileResult } from '../../core/grading/contract.ts';
import { measure } from '../../grader/measure.ts';
import { testOf } from '../support/library.ts';
import { GraderHarness } from './harness.ts';

let harness: GraderHarness;
beforeAll(async () => {
  harness = await GraderHarness.open();
});
afterAll(() => harness.close());

/** Runs files in order, and reports as much of a run that was cut short as `reports` says. */
function testerOf(times: Record<string, number>, reports: 'nothing' | 'finished' | 'current') {
  return {
    isOutOfTime: () => false,
    run(only: string[], maxSeconds: number) {
      const files: FileResult[] = [];
      let seconds = 0;
      for (const id of only) {
        seconds += times[id]!;
        if (seconds > maxSeconds) {
          if (reports === 'current') files.push({ id, status: 'failed', tests: [] });
          return Promise.resolve({ files: reports === 'nothing' ? [] : files, seconds: maxSeconds, isCutShort: true });
        }
        files.push({ id, status: 'clean', tests: [] });
      }
      return Promise.resolve({ files, seconds, isCutShort: false });
    },
  };
}

const groupOf = (names: string) => ({ units: names.split('').map((name) => [name]), slowSeconds: 60 });

it.each(['nothing', 'finished', 'current'] as const)(
  'finds the slow files where a stopped runner reports %s',
  async (reports) => {
    const tester = testerOf({ a: 1, b: 130, c: 40, d: 40, e: Infinity, f: 1 }, reports);
    expect(await measure({ groups: [groupOf('abcd'), groupOf('ef')], totalSeconds: 450 }, 0, tester)).toEqual({
      slow: ['b', 'e'],
    });
  },
);

it('leaves out the first group that does not fit, and those after it', async () => {
  const tester = testerOf({ a: 20, b: 20, c: 50, d: 50, e: 1 }, 'current');
  const groups = ['ab', 'cd', 'e'].map(groupOf);
  expect(await measure({ groups, totalSeconds: 120 }, 10, tester)).toEqual({ slow: [], maxUnits: 2 });
});

it('gives up on a suite with many slow files, and keeps the groups that it has finished', async () => {
  const tester = testerOf(
    { a: 1, b: 1, ...Object.fromEntries('cdefghij'.split('').map((id) => [id, 100])) },
    'current',
  );
  const groups = ['ab', 'cdefghij'].map(groupOf);
  expect(await measure({ groups, totalSeconds: 120 }, 0, tester)).toEqual({ slow: ['c', 'd'], maxUnits: 2 });
});

it('finds a file that sleeps, one that spins and one that is killed', async () => {
  const root = await harness.repository({
    'new.test.js': testOf("test('a', () => {});"),
    'quick.test.js': testOf("test('a', () => {});"),
    'sleeps.test.js': testOf("test('a', () => new Promise(() => setInterval(() => {}, 1000)));"),
    'spins.test.js': testOf("test('a', () => { for (;;); });"),
    'killed.test.js': testOf("test('a', () => process.kill(process.pid, 'SIGKILL'));"),
  });
  const units = ['killed', 'quick', 'sleeps', 'spins'].map((name) => [`${name}.test.js`]);
  const { timing } = await harness.grade(root, {
    tests: [{ runner: 'node-test', argv: ['node', '--test'] }],
    only: ['new.test.js'],
    measure: { groups: [{ units, slowSeconds: 2 }], totalSeconds: 100 },
  });
  expect(timing?.slow.toSorted()).toEqual(['killed.test.js', 'sleeps.test.js', 'spins.test.js']);
});
