runsIn:
  npm: { packages: 'nodeunit@0.11.3', before: '2019-01-01' }
  command: { runner: nodeunit, argv: [nodeunit], targets: [test] }
version: node -p "'nodeunit ' + require('./node_modules/nodeunit/package.json').version"
files:
  package.json: |
    {}
  test/numbers.test.js: |
    const of = (n) => (test) => {
      test.equal(n + 2, n * 2);
      test.done();
    };
    exports.twice = { 'of 2': of(2), 'of 3': of(3) };
  test/broken.test.js: |
    require('./not-there');
substitutes:
  node_modules/nodeunit/package.json: '{ "version": "0.11.3", "bin": "./bin/nodeunit" }'
expected:
  test/broken.test.js: unloaded
  test/numbers.test.js: clean
  test/numbers.test.js > twice > of 2: pass
  test/numbers.test.js > twice > of 3: fail
