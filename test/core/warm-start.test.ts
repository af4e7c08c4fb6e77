import { expect, test } from 'vitest';
import { warmStartOf } from '../../core/warm-start.ts';

test.each(['test', 'fix'] as const)('the first %s run is cold, and its repeats start from it alone', (state) => {
  expect(warmStartOf(state, 1, 3)).toMatchObject({ take: [], leave: ['caches', 'outputs'] });
  expect(warmStartOf(state, 3, 3)).toEqual({ from: state, take: ['caches', 'outputs'], leave: [] });
});

test("the base takes the test state's caches, and never its programs", () => {
  expect(warmStartOf('base', 1, 3)).toEqual({ from: 'test', take: ['caches'], leave: [] });
});

test('with no repeats, only what the base can use is packed', () => {
  expect([warmStartOf('test', 1, 1).leave, warmStartOf('fix', 1, 1).leave]).toEqual([['caches'], []]);
});
