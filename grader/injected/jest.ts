import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { emit } from './events.ts';
import { type JestFile, reportJestFile } from './jest-reporter.ts';
import { TRANSFORMERS_FILE } from './protocol.ts';

interface JestConfig {
  cacheDirectory: string;
  transform?: [pattern: string, path: string][];
}

function noteTransformers(config: JestConfig): void {
  const lines = (config.transform ?? []).map((entry) => `${entry[1]}\n`);
  try {
    appendFileSync(join(config.cacheDirectory, TRANSFORMERS_FILE), lines.join(''));
  } catch {
    // There is no cache, or a test has mocked the file system. Neither may fail the run.
  }
}

export default class JestReporter {
  onTestStart(test: { path: string }): void {
    emit({ type: 'start', file: test.path });
  }

  onTestResult(_test: unknown, result: JestFile): void {
    reportJestFile(result);
  }

  onRunComplete(contexts: Set<{ config: JestConfig }>): void {
    contexts.forEach((context) => noteTransformers(context.config));
    emit({ type: 'end' });
  }
}
