import { emit } from './events.ts';
import { type JestFile, reportJestFile } from './jest-reporter.ts';

export default class JestReporter {
  onTestStart(test: { path: string }): void {
    emit({ type: 'start', file: test.path });
  }

  onTestResult(_test: unknown, result: JestFile): void {
    reportJestFile(result);
  }

  onRunComplete(): void {
    emit({ type: 'end' });
  }
}
