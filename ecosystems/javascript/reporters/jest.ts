import { appendFileSync } from 'node:fs';
import { emit, settings } from './events.ts';
import { type JestFile, reportJestFile } from './jest-reporter.ts';

interface JestTest {
  path: string;
  context?: { config?: { transform?: [pattern: string, path: string][] } };
}

const append = appendFileSync;

export default class JestReporter {
  transformers: string[] = [];

  onTestStart(test: JestTest): void {
    emit({ type: 'start', file: test.path });
    for (const transform of test.context?.config?.transform ?? []) {
      if (this.transformers.indexOf(transform[1]) === -1) this.transformers.push(transform[1]);
    }
  }

  onTestResult(_test: unknown, result: JestFile): void {
    reportJestFile(result);
  }

  onRunComplete(): void {
    try {
      // Tests load their modules through Jest, so these are Jest's own, with Babel's plugins.
      const line = JSON.stringify({ transformers: this.transformers, modules: Object.keys(require.cache) });
      if (settings?.transformers) append(settings.transformers, line + '\n');
    } catch {
      // Without the line, the cache serves only this state.
    }
    emit({ type: 'end' });
  }
}
