runsIn:
  npm: { packages: 'jasmine@5.9.0', before: '2025-08-01' }
  command: { runner: jasmine, argv: [jasmine], targets: [test/*.js] }
version: node -p "'jasmine ' + require('./node_modules/jasmine/package.json').version"
files:
  package.json: |
    {}
  test/numbers.test.js: |
    describe('twice', () => {
      for (const n of [2, 3]) it(`of ${n}`, () => expect(n + 2).toBe(n * 2));
      xit('is skipped', () => {});
    });
  test/broken.test.js: |
    require('./not-there');
substitutes:
  node_modules/jasmine/package.json: '{ "version": "5.9.0", "bin": "./bin/jasmine.js" }'
expected:
  test/broken.test.js: unloaded
  test/numbers.test.js: clean
  test/numbers.test.js > twice > of 2: pass
  test/numbers.test.js > twice > of 3: fail
  test/numbers.test.js > twice > is skipped: skip
