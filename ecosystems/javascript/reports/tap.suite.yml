runsIn:
  npm: { packages: tap@16.3.10, before: '2024-01-01' }
  command: { runner: tap, argv: [tap], targets: [test/*.js] }
version: node -p "'tap ' + require('./node_modules/tap/package.json').version"
files:
  package.json: '{}'
  test/numbers.test.js: |
    const { test } = require('tap');

    test('passes', async (t) => t.equal(2 + 2, 4));
    test('fails', async (t) => t.equal(2 + 2, 5));
    test('is skipped', { skip: true }, async () => {});
    test('twice', async (t) => {
      for (const n of [2, 3]) t.test(`of ${n}`, async (inner) => inner.equal(n + 2, n * 2));
    });
substitutes:
  node_modules/tap/package.json: '{ "version": "16.3.10" }'
expected:
  test/numbers.test.js: clean
  test/numbers.test.js > passes: pass
  test/numbers.test.js > fails: fail
  test/numbers.test.js > is skipped: skip
  test/numbers.test.js > twice: fail
  test/numbers.test.js > twice > of 2: pass
  test/numbers.test.js > twice > of 3: fail
