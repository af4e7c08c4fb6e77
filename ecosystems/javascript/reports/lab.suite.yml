runsIn:
  npm: { packages: '@hapi/lab@25.3.2', before: '2025-01-01' }
  command: { runner: lab, argv: [lab] }
version: node -p "'@hapi/lab ' + require('./node_modules/@hapi/lab/package.json').version"
files:
  package.json: |
    {}
  test/numbers.test.js: |
    const assert = require('assert');
    const { describe, it } = (exports.lab = require('@hapi/lab').script());

    describe('twice', () => {
      for (const n of [2, 3]) it(`of ${n}`, () => assert.equal(n + 2, n * 2));
      it.skip('is skipped', () => {});
    });
  test/broken.test.js: |
    require('./not-there');
substitutes:
  node_modules/@hapi/lab/package.json: '{ "version": "25.3.2", "bin": "./bin/lab" }'
expected:
  test/broken.test.js: unloaded
  test/numbers.test.js: clean
  test/numbers.test.js > twice > of 2: pass
  test/numbers.test.js > twice > of 3: fail
  test/numbers.test.js > twice > is skipped: skip
