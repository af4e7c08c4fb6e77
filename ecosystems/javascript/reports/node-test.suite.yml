runsIn:
  command: { runner: node-test, argv: [node, --test] }
version: echo Node $(node --version)
files:
  package.json: '{}'
  test/numbers.test.js: |
    const assert = require('node:assert');
    const { describe, test } = require('node:test');

    test('passes', () => assert.equal(2 + 2, 4));
    test('fails', () => assert.equal(2 + 2, 5));
    test.skip('is skipped', () => {});
    describe('twice', () => {
      for (const n of [2, 3]) test(`of ${n}`, () => assert.equal(n + 2, n * 2));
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
