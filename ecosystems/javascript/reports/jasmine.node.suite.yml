runsIn:
  npm: { packages: 'jasmine-node@3.0.0', before: '2020-01-01' }
  command: { runner: jasmine, argv: [jasmine-node, --matchall], targets: [test] }
version: node -p "'jasmine-node ' + require('./node_modules/jasmine-node/package.json').version"
files:
  package.json: |
    {}
  test/numbers.test.js: |
    describe('twice', () => {
      for (const n of [2, 3]) it(`of ${n}`, () => expect(n + 2).toBe(n * 2));
    });
  test/broken.test.js: |
    require('./not-there');
substitutes:
  node_modules/jasmine-node/package.json: '{ "version": "3.0.0", "bin": "bin/jasmine-node" }'
expected:
  test/broken.test.js: unloaded
  test/numbers.test.js: clean
  test/numbers.test.js > twice > of 2: pass
  test/numbers.test.js > twice > of 3: fail
