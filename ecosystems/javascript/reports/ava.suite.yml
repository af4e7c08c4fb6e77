runsIn:
  npm: { packages: ava@6.4.1, before: '2025-08-01' }
  command: { runner: ava, argv: [ava] }
version: node -p "'ava ' + require('./node_modules/ava/package.json').version"
files:
  package.json: '{}'
  test/numbers.test.js: |
    const test = require('ava');

    test('passes', (t) => t.is(2 + 2, 4));
    test('fails', (t) => t.is(2 + 2, 5));
    test.skip('is skipped', () => {});
    const twice = test.macro({ exec: (t, n) => t.is(n + 2, n * 2), title: (_, n) => `twice of ${n}` });
    test(twice, 2);
    test(twice, 3);
  test/broken.test.js: |
    require('./not-there');
substitutes:
  node_modules/ava/package.json: '{ "version": "6.4.1", "bin": "entrypoints/cli.mjs" }'
expected:
  test/broken.test.js: unloaded
  test/numbers.test.js: clean
  test/numbers.test.js > passes: pass
  test/numbers.test.js > fails: fail
  test/numbers.test.js > is skipped: skip
  test/numbers.test.js > twice of 2: pass
  test/numbers.test.js > twice of 3: fail
