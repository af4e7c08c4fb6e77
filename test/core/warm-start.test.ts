import { expect, test } from 'vitest';
import { warmStartOf } from '../../core/warm-start.ts';

test('the first fix run is cold', () => {
  expect(warmStartOf('fix', 1, 3)).toMatchObject({ take: [], leave: ['caches', 'outputs'] });
});

test("a state takes another's caches, and never its programs", () => {
  expect(warmStartOf('test', 1, 3)).toMatchObject({ from: 'fix', take: ['caches'] });
  expect(warmStartOf('base', 1, 3)).toEqual({ from: 'test', take: ['caches'], leave: [] });
});

test.each(['test', 'fix'] as const)('repeats of the %s state start from its first run', (state) => {
  expect(warmStartOf(state, 3, 3)).toEqual({ from: state, take: ['caches', 'outputs'], leave: [] });
  expect(warmStartOf(state, 1, 1).leave).toEqual(['caches']);
});
