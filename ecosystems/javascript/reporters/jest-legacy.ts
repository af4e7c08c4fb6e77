// Preloaded into versions of Jest that take no reporter on the command line.
import { join } from 'node:path';
import { emit, settings } from './events.ts';
import { intercept } from './intercept.ts';
import { type JestFile, reportJestFile } from './jest-reporter.ts';

interface TestRunner {
  _config: object;
  _dispatcher: object;
}

function install(library: string): void {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- the project's own Jest, found at run time
  const runner = require(join(library, 'build', 'TestRunner.js')) as { prototype: object };
  intercept(runner.prototype, '_bailIfNeeded', () => Promise.resolve());
  intercept<TestRunner>(runner.prototype, '_setupReporters', (self, _args, proceed) => {
    self._config = Object.assign({}, self._config, { collectCoverage: false });
    const result = proceed();
    intercept(self._dispatcher, 'onTestStart', (_, args, dispatch) => {
      emit({ type: 'start', file: args[1] as string });
      return dispatch();
    });
    intercept(self._dispatcher, 'onTestResult', (_, args, dispatch) => {
      reportJestFile(args[1] as JestFile);
      return dispatch();
    });
    intercept(self._dispatcher, 'onRunComplete', (_, _none, dispatch) => {
      emit({ type: 'end' });
      return dispatch();
    });
    return result;
  });
}

if (settings?.library) install(settings.library);
