runsIn:
  npm: { packages: vitest@4.0.8 vite@6.4.1, before: '2025-11-15' }
  command: { runner: vitest, argv: [vitest, run] }
version: node -p "'vitest ' + require('./node_modules/vitest/package.json').version"
files:
  package.json: '{}'
  test/numbers.test.js: |
    import { describe, expect, test } from 'vitest';

    test('passes', () => expect(2 + 2).toBe(4));
    test('fails', () => expect(2 + 2).toBe(5));
    test.skip('is skipped', () => {});
    describe('twice', () => {
      test.each([2, 3])('of %i', (n) => expect(n + 2).toBe(n * 2));
    });
  test/broken.test.js: |
    import './not-there';
substitutes:
  ../taskmill/vitest.mjs: ''
expected:
  test/broken.test.js: unloaded
  test/numbers.test.js: clean
  test/numbers.test.js > passes: pass
  test/numbers.test.js > fails: fail
  test/numbers.test.js > is skipped: skip
  test/numbers.test.js > twice > of 2: pass
  test/numbers.test.js > twice > of 3: fail
