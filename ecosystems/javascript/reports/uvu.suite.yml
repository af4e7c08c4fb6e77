runsIn:
  npm: { packages: 'uvu@0.5.6', before: '2023-01-01' }
  command: { runner: uvu, argv: [uvu] }
version: node -p "'uvu ' + require('./node_modules/uvu/package.json').version"
files:
  package.json: |
    {}
  test/numbers.test.js: |
    const assert = require('assert');
    const test = require('uvu').suite('twice');

    for (const n of [2, 3]) test(`of ${n}`, () => assert.equal(n + 2, n * 2));
    test.run();
  test/broken.test.js: |
    require('./not-there');
substitutes:
  node_modules/uvu/package.json: '{ "version": "0.5.6", "bin": "bin.js" }'
expected:
  test/broken.test.js: unloaded
  test/numbers.test.js: clean
  test/numbers.test.js > twice > of 2: pass
  test/numbers.test.js > twice > of 3: fail
