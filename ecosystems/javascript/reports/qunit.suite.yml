runsIn:
  npm: { packages: 'qunit@2.24.1', before: '2025-08-01' }
  command: { runner: qunit, argv: [qunit] }
version: node -p "'qunit ' + require('./node_modules/qunit/package.json').version"
files:
  package.json: |
    {}
  test/numbers.test.js: |
    QUnit.module('twice');
    for (const n of [2, 3]) QUnit.test(`of ${n}`, (assert) => assert.equal(n + 2, n * 2));
    QUnit.skip('is skipped');
  test/broken.test.js: |
    require('./not-there');
substitutes:
  node_modules/qunit/package.json: '{ "version": "2.24.1", "bin": "bin/qunit.js" }'
expected:
  test/broken.test.js: unloaded
  test/numbers.test.js: clean
  test/numbers.test.js > twice > of 2: pass
  test/numbers.test.js > twice > of 3: fail
  test/numbers.test.js > twice > is skipped: skip
