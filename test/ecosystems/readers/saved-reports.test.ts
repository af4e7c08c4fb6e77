import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parse } from 'yaml';
import { WORKDIR } from '../../../core/image/recipe.ts';
import { RUNNERS } from '../../../ecosystems/runners.ts';
import { type Files, fromSaved, type RecordedCall, Recording, runCommand, toSaved, writeFiles } from './recording.ts';
import { findSuites, runnersWithStatedReason } from './suites.ts';

const suites = findSuites().filter(({ reasonPath }) => !existsSync(reasonPath));

test('every runner has a saved report, or else a stated reason', () => {
  const covered = new Set<string>([...suites.map(({ runner }) => runner), ...runnersWithStatedReason()]);
  expect(Object.keys(RUNNERS).filter((name) => !covered.has(name))).toEqual([]);
});

/** A call without what differs between runs and machines: random names, the temporary folder and the processor. */
function comparable({ argv, env }: Pick<RecordedCall, 'argv' | 'env'>): string {
  return JSON.stringify({ argv, env })
    .replaceAll(`${tmpdir()}/`, '/tmp/')
    .replace(/[\da-f]{8}[\da-f-]{8,}|x86_64|aarch64/g, '*');
}

test.each(suites)('$name reads what the real tool wrote', async (suite) => {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'taskmill-replay-')));
  // Some runners copy their tool's output to the log.
  const log = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  onTestFinished(() => {
    log.mockRestore();
    rmSync(base, { recursive: true });
  });
  function restore(files: Files = {}): void {
    for (const [path, text] of Object.entries(files)) {
      writeFiles('/', { [fromSaved(path, base)]: fromSaved(text, base) });
    }
  }

  const { command, files, calls } = Recording.parse(parse(readFileSync(suite.recordingPath, 'utf8')));
  expect(command.runner).toBe(suite.runner);
  writeFiles(base + WORKDIR, { ...suite.files, ...suite.substitutes });
  restore(files);

  const result = await runCommand(command, base, (call) => {
    const recorded = calls.shift();
    const made = JSON.parse(toSaved(JSON.stringify(call), base)) as RecordedCall;
    expect(comparable(made), 'The call has changed: run record.ts').toBe(recorded && comparable(recorded));
    call.onStdout?.(Buffer.from(fromSaved(recorded!.stdout ?? '', base)));
    restore(recorded!.files);
    return Promise.resolve({ code: recorded!.code });
  });
  expect(result).toEqual({ complete: true, statuses: suite.expected });
  expect(calls).toEqual([]);
});
