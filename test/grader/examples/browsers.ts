// Runners that need Chromium.
import type { Example } from './example.ts';
import { expected, HELPER, suiteFiles } from './suites.ts';

const HEADER = `var process = { stdout: { write: function () {} } };
  var assert = { equal: function (a, b) { if (a !== b) throw new Error('Assertion' + 'Error'); } };`;

/** `scripts` serves each file as it is, `entries` has webpack make a bundle of each, and `bundle` one of all. */
export function karmaExample(framework: 'jasmine' | 'mocha', layout: 'scripts' | 'entries' | 'bundle'): Example {
  const files = [layout === 'bundle' ? 'test/index.js' : 'test/*.test.js'];
  const config = {
    frameworks: layout === 'scripts' ? [framework] : [framework, 'webpack'],
    files,
    preprocessors: { [files[0]!]: layout === 'scripts' ? ['coverage'] : ['webpack'] },
    webpack: {},
    plugins: ['karma-*', 'karma-sauce-launcher'],
    browsers: ['PhantomJS', 'remote'],
    customLaunchers: { remote: { base: 'SauceLabs' } },
    reporters: ['saucelabs', 'coverage'],
    client: { mocha: { bail: true }, jasmine: { random: true, stopOnSpecFailure: true } },
  };
  const hook = framework === 'mocha' ? 'after' : 'afterAll';
  return {
    command: { runner: 'karma', argv: ['karma', 'start', '--browsers', 'Firefox'] },
    files: {
      ...suiteFiles(HEADER),
      ...HELPER,
      'karma.conf.js': `module.exports = function (config) { config.set(${JSON.stringify(config)}); };`,
      'test/index.js': `var all = require.context('.', false, /test\\.js$/);
        all.keys().forEach(function (name) { try { all(name); } catch (error) { reportError(error); } });`,
      'test/e-hook.test.js': `describe('hook', function () {
        ${hook}(function () { throw new Error('hook'); }); it('x', function () {}); });`,
    },
    expected: { ...expected, 'test/e-hook.test.js': 'failed', 'test/e-hook.test.js > hook > x': 'pass' },
  };
}

export function vitestBrowserExample(major: number): Example {
  const provider = major < 4 ? `'playwright'` : `(await import('@vitest/browser-playwright')).playwright()`;
  const browsers = major < 3 ? `name: 'firefox'` : `instances: [{ browser: 'chromium' }, { browser: 'firefox' }]`;
  const project = major < 3 ? '' : '[chromium] > ';
  const header = `import { expect, it } from 'vitest';`;
  return {
    command: { runner: 'vitest', argv: ['vitest', 'run'], env: { CHROME_BIN: '/usr/bin/chromium' } },
    files: {
      'vitest.config.mjs': `export default { test: { browser: { enabled: true, provider: ${provider}, ${browsers} } } };`,
      'test/a-missing.test.js': `${header} import '../added-by-the-fix.js';`,
      'test/main.test.js': `${header} it('fails', () => expect(document.title).toBe(1));`,
      'test/other.test.js': `${header} it('has a page', () => expect(navigator.userAgent).toMatch(/Chrome/));`,
    },
    expected: {
      'test/a-missing.test.js': 'unloaded',
      'test/main.test.js': 'clean',
      [`test/main.test.js > ${project}fails`]: 'fail',
      'test/other.test.js': 'clean',
      [`test/other.test.js > ${project}has a page`]: 'pass',
    },
  };
}
