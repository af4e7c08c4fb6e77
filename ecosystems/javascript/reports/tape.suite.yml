runsIn:
  npm: { packages: tape@5.9.0, before: '2025-08-01' }
  command: { runner: tape, argv: [tape], targets: [test/*.js] }
version: node -p "'tape ' + require('./node_modules/tape/package.json').version"
files:
  package.json: '{}'
  test/numbers.test.js: |
    const test = require('tape');

    test('passes', async (t) => t.equal(2 + 2, 4));
    test('fails', async (t) => t.equal(2 + 2, 5));
    test('is skipped', { skip: true }, async () => {});
    test('twice', async (t) => {
      for (const n of [2, 3]) t.test(`of ${n}`, async (inner) => inner.equal(n + 2, n * 2));
    });
  test/broken.test.js: |
    require('./not-there');
expected:
  test/broken.test.js: unloaded
  test/numbers.test.js: clean
  test/numbers.test.js > passes: pass
  test/numbers.test.js > fails: fail
  test/numbers.test.js > is skipped: skip
  test/numbers.test.js > twice: fail
  test/numbers.test.js > twice > of 2: pass
  test/numbers.test.js > twice > of 3: fail
