import { expect, test } from 'vitest';
import { cacheFor, dropBuildCaches } from '../../../activities/runs/build-cache.ts';
import type { Graded } from '../../../activities/runs/run-grader.ts';
import type { State } from '../../../core/domain/vocabulary.ts';

function run(task: string, state: State, kind: 'first' | 'repeat' | 'guarded') {
  return cacheFor({ task, state, isFirst: kind === 'first', isGuarded: kind === 'guarded', isRepeated: true });
}
const usedBy = (...given: Parameters<typeof run>) => run(...given).options.buildCache?.toString();

test("compiled programs serve only their state's repeats", () => {
  run('1/a', 'fix', 'first').keep({ buildCache: Buffer.from('programs') } as Graded);
  expect(usedBy('1/a', 'fix', 'repeat')).toBe('programs');
  expect([usedBy('1/a', 'test', 'first'), usedBy('1/a', 'test', 'repeat'), usedBy('1/a', 'fix', 'guarded')]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  dropBuildCaches(1);
  expect(usedBy('1/a', 'fix', 'repeat')).toBeUndefined();
});

test('transforms serve every state of their candidate, but never the grading of an empty patch', () => {
  run('2/a', 'fix', 'first').keep({ buildCache: Buffer.from('transforms'), isCacheForAnyState: true } as Graded);
  expect([usedBy('2/a', 'test', 'first'), usedBy('2/a', 'base', 'first'), usedBy('2/a', 'fix', 'guarded')]).toEqual(
    Array(3).fill('transforms'),
  );
  expect([usedBy('2/a', 'test', 'guarded'), usedBy('3/a', 'fix', 'repeat')]).toEqual([undefined, undefined]);
});
