// Ways to run a program that has one of our reporters, from an ecosystem's `reporters/`.
import { closeSync, fstatSync, openSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type EventReport, readEvents } from '../core/grading/events.ts';
import type { ReportedFile } from '../core/grading/report.ts';
import { END_LINE, REPORT_VARIABLE, type Settings, SETTINGS_VARIABLE } from './event-protocol.ts';
import { isSelected } from './paths.ts';
import type { Report, RunContext } from './runner.ts';
import { type Exit, MAX_REPORT_BYTES } from './supervisor.ts';

export type EventRun = EventReport & Exit;

/** A report's first bytes, or its last when `count` is negative. */
function readPart(path: string, count: number): string {
  let descriptor: number;
  try {
    descriptor = openSync(path, 'r');
  } catch {
    return '';
  }
  const { size } = fstatSync(descriptor);
  const buffer = Buffer.alloc(Math.min(size, Math.abs(count)));
  readSync(descriptor, buffer, 0, buffer.length, count < 0 ? size - buffer.length : 0);
  closeSync(descriptor);
  return buffer.toString();
}

export async function runWithEvents(
  context: RunContext,
  argv: string[],
  settings: Partial<Settings> = {},
  env: Record<string, string> = {},
): Promise<EventRun> {
  const path = context.newReportPath();
  const settingsFile = `${path}.json`;
  const allSettings: Settings = { report: path, only: context.only, skip: [], ...settings };
  writeFileSync(settingsFile, JSON.stringify(allSettings));
  const exit = await context.execute({
    argv,
    env: { ...env, [SETTINGS_VARIABLE]: settingsFile, [REPORT_VARIABLE]: path },
    report: { path, isComplete: () => readPart(path, -END_LINE.length) === END_LINE },
  });
  return { ...exit, ...readEvents(readPart(path, MAX_REPORT_BYTES), context.root) };
}

export function reportOf(run: EventRun): Report {
  // A kill shows no cause, so the file that it hit has no result, not even a failure. Where the runner itself reached
  // its end, it was the file's worker that was killed.
  const wasKilled = run.killedBy === 'outside' || run.ended;
  const files = wasKilled ? run.finished : [...run.finished, ...run.interrupted];
  const hadNothingToRun = run.code === 0 && files.length === 0;
  return { files, complete: !run.killedBy && ((run.ended && run.interrupted.length === 0) || hadNothingToRun) };
}

/** For runners that keep all files in one process. When a file brings it down, another process takes the rest. */
export async function runPastCrashes(
  context: RunContext,
  start: (selection: Pick<Settings, 'only' | 'skip'>) => Promise<EventRun>,
): Promise<Report> {
  const files: ReportedFile[] = [];
  const absolute = (file: ReportedFile) => join(context.root, file.path);
  for (;;) {
    const skip = files.map(absolute);
    const run = await start({ only: context.only, skip });
    const report = reportOf(run);
    const madeProgress = report.files.some((file) => !skip.includes(absolute(file)));
    if (report.complete || run.killedBy || !madeProgress) return { ...report, files: [...files, ...report.files] };

    files.push(...run.finished);
    for (const suspect of run.interrupted) {
      if (report.files.length === 1) {
        files.push(suspect);
        continue;
      }
      // It may have died of what earlier files left behind, such as leaked memory or a timer.
      const alone = await start({ only: [absolute(suspect)], skip: [] });
      files.push(...reportOf(alone).files);
      if (alone.killedBy || reportOf(alone).files.length === 0) return { files, complete: false };
    }
  }
}

/** Like `runPastCrashes`, for a reporter that is given the list of files to run. */
export function runFilesPastCrashes(
  context: RunContext,
  files: string[],
  start: (files: string[]) => Promise<EventRun>,
): Promise<Report> {
  return runPastCrashes(context, async ({ only, skip }) => {
    const left = files.filter((file) => isSelected(file, only) && !skip.includes(file));
    return left.length > 0 ? start(left) : { code: 0, finished: [], interrupted: [], ended: true };
  });
}

/** For runners whose files are programs. Each has a process, so none can hide another. */
export async function runEachFile(files: string[], start: (file: string) => Promise<EventRun>): Promise<Report> {
  const report: Report = { files: [], complete: true };
  for (const file of files) {
    const run = await start(file);
    const reported = reportOf(run).files;
    report.files.push(...reported);
    if (run.killedBy || reported.length === 0) report.complete = false;
    if (run.killedBy === 'limit') break;
  }
  return report;
}
