runsIn:
  command: { runner: bun, argv: [bun, test] }
version: echo bun $(bun --version)
files:
  package.json: |
    {}
  test/numbers.test.ts: |
    import { describe, expect, test } from 'bun:test';

    describe('twice', () => {
      test.each([2, 3])('of %d', (n) => expect(n + 2).toBe(n * 2));
      test.skip('is skipped', () => {});
    });
  test/broken.test.ts: |
    import './not-there.ts';
expected:
  test/broken.test.ts: unloaded
  test/numbers.test.ts: clean
  test/numbers.test.ts > twice > of 2: pass
  test/numbers.test.ts > twice > of 3: fail
  test/numbers.test.ts > twice > is skipped: skip
