runsIn:
  npm: { packages: mocha@11.7.1, before: '2025-08-01' }
  command: { runner: mocha, argv: [mocha], targets: [test] }
version: node -p "'mocha ' + require('./node_modules/mocha/package.json').version"
files:
  package.json: '{}'
  test/numbers.test.js: |
    const assert = require('node:assert');

    it('passes', () => assert.equal(2 + 2, 4));
    it('fails', () => assert.equal(2 + 2, 5));
    it.skip('is skipped', () => {});
    describe('twice', () => {
      for (const n of [2, 3]) it(`of ${n}`, () => assert.equal(n + 2, n * 2));
    });
  test/broken.test.js: |
    require('./not-there');
substitutes:
  node_modules/mocha/package.json: '{ "version": "11.7.1" }'
expected:
  test/broken.test.js: unloaded
  test/numbers.test.js: clean
  test/numbers.test.js > passes: pass
  test/numbers.test.js > fails: fail
  test/numbers.test.js > is skipped: skip
  test/numbers.test.js > twice > of 2: pass
  test/numbers.test.js > twice > of 3: fail
