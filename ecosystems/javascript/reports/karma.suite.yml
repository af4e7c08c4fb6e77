runsIn:
  npm: { packages: 'karma@6.4.4 karma-jasmine@5.1.0 jasmine-core@5.1.2', before: '2025-01-01' }
  command: { runner: karma, argv: [karma, start] }
version: node -p "'karma ' + require('./node_modules/karma/package.json').version"
files:
  package.json: |
    {}
  karma.conf.js: |
    module.exports = (config) => config.set({ frameworks: ['jasmine'], files: ['test/*.js'], browsers: ['PhantomJS'] });
  test/numbers.test.js: |
    describe('twice', () => {
      for (const n of [2, 3]) it(`of ${n}`, () => expect(n + 2).toBe(n * 2));
      xit('is skipped', () => {});
    });
  test/broken.test.js: |
    notThere();
    it('never runs', () => {});
substitutes:
  node_modules/karma/package.json: '{ "version": "6.4.4", "bin": "./bin/karma" }'
expected:
  test/broken.test.js: unloaded
  test/numbers.test.js: clean
  test/numbers.test.js > twice > of 2: pass
  test/numbers.test.js > twice > of 3: fail
  test/numbers.test.js > twice > is skipped: skip
