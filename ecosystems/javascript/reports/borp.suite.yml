runsIn:
  command: { runner: borp, argv: [borp] }
version: node --version
files:
  package.json: |
    {}
  .borp.yaml: |
    files:
      - 'test/*.test.js'
  test/numbers.test.js: |
    const assert = require('assert');
    const { test } = require('node:test');

    for (const n of [2, 3]) test(`of ${n}`, () => assert.equal(n + 2, n * 2));
  other/left-out.test.js: |

  test/broken.test.js: |
    require('./not-there');
expected:
  test/broken.test.js: unloaded
  test/numbers.test.js: clean
  test/numbers.test.js > of 2: pass
  test/numbers.test.js > of 3: fail
