runsIn:
  npm: { packages: 'vows@0.8.3', before: '2020-01-01' }
  command: { runner: vows, argv: [vows] }
version: node -p "'vows ' + require('./node_modules/vows/package.json').version"
files:
  package.json: |
    {}
  test/numbers.test.js: |
    const assert = require('assert');
    const twice = { 'of 2': () => assert.equal(2 + 2, 4), 'of 3': () => assert.equal(3 + 2, 6), 'is skipped': 'later' };

    require('vows').describe('numbers').addBatch({ twice }).export(module);
  test/broken.test.js: |
    require('./not-there');
substitutes:
  node_modules/vows/package.json: '{ "version": "0.8.3", "bin": "./bin/vows" }'
expected:
  test/broken.test.js: unloaded
  test/numbers.test.js: clean
  test/numbers.test.js > numbers > twice > of 2: pass
  test/numbers.test.js > numbers > twice > of 3: fail
  test/numbers.test.js > numbers > twice > is skipped: skip
