import { afterAll, beforeAll, expect, it } from 'vitest';
import { GraderHarness } from './harness.ts';

let harness: GraderHarness;
beforeAll(async () => {
  harness = await GraderHarness.open();
});
afterAll(() => harness.close());

it('a fallback runs only those of its files that exist and that no earlier command reported', async () => {
  const text = "require('node:test')('works', () => {});";
  const root = await harness.repository({ 'a.test.js': text, 'b.test.js': text, 'c.test.js': text });
  const command = { runner: 'node-test' as const, argv: ['node', '--test'] };
  const { result } = await harness.grade(root, {
    tests: [
      { ...command, targets: ['a.test.js'] },
      { ...command, fallbackFor: ['a.test.js', 'b.test.js', 'absent.test.js'] },
    ],
  });
  expect(result.ending).toBe('completed');
  expect(result.files.flatMap(({ tests }) => tests.map(({ id }) => id))).toEqual([
    'a.test.js > works',
    'b.test.js > works',
  ]);
});
