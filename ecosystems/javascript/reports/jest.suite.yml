runsIn:
  npm: { packages: jest@30.0.5, before: '2025-08-01' }
  command: { runner: jest, argv: [jest] }
version: node -p "'jest ' + require('./node_modules/jest/package.json').version"
files:
  package.json: '{}'
  test/numbers.test.js: |
    test('passes', () => expect(2 + 2).toBe(4));
    test('fails', () => expect(2 + 2).toBe(5));
    test.skip('is skipped', () => {});
    describe('twice', () => {
      test.each([2, 3])('of %i', (n) => expect(n + 2).toBe(n * 2));
    });
  test/broken.test.js: |
    require('./not-there');
expected:
  test/broken.test.js: unloaded
  test/numbers.test.js: clean
  test/numbers.test.js > passes: pass
  test/numbers.test.js > fails: fail
  test/numbers.test.js > is skipped: skip
  test/numbers.test.js > twice > of 2: pass
  test/numbers.test.js > twice > of 3: fail
