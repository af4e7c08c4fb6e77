// The format that Taskmill's injected reporters write: one JSON event a line, so a killed run keeps what it had.
import { posix } from 'node:path';
import { z } from 'zod';
import { parseJson } from '../util/json.ts';
import { FileStatus, TestStatus } from './contract.ts';
import { type ReportedFile, type ReportedTest, worseStatus } from './report.ts';
import { readTap } from './tap.ts';

/** An absolute path. */
const file = z.string();

const Event = z.discriminatedUnion('type', [
  z.object({ type: z.literal('start'), file }),
  z.object({
    type: z.literal('test'),
    file,
    titles: z.array(z.string()),
    status: TestStatus.nullable(),
    /** Lets a later event update this test. A failure is final. */
    key: z.number().optional(),
  }),
  z.object({ type: z.literal('tap'), file, text: z.string() }),
  z.object({ type: z.literal('problem'), file, status: FileStatus.exclude(['clean']) }),
  z.object({ type: z.literal('finish'), file }),
  /** The runner has nothing more to report. */
  z.object({ type: z.literal('end') }),
]);
export type Event = z.infer<typeof Event>;

export interface EventReport {
  finished: ReportedFile[];
  /** Files that were still running when the events stop. Their status is at best `failed`. */
  interrupted: ReportedFile[];
  ended: boolean;
}

interface FileState {
  status: FileStatus;
  progress: 'declared' | 'running' | 'finished';
  tests: Map<number | symbol, ReportedTest>;
  tap: string;
}

function apply(state: FileState, event: Exclude<Event, { type: 'end' }>): void {
  if (event.type === 'start') state.progress = 'running';
  else if (event.type === 'finish') state.progress = 'finished';
  else if (event.type === 'problem') state.status = worseStatus(state.status, event.status);
  else if (event.type === 'tap') state.tap += event.text;
  else {
    const key = event.key ?? Symbol();
    if (state.tests.get(key)?.status !== 'fail') state.tests.set(key, { titles: event.titles, status: event.status });
  }
}

function toFile(path: string, state: FileState): ReportedFile {
  const tap = state.tap === '' ? undefined : readTap(state.tap);
  const stoppedEarly = state.progress === 'running' || tap?.complete === false;
  const status = worseStatus(state.status, stoppedEarly ? 'failed' : 'clean');
  return { path, status, tests: [...state.tests.values(), ...(tap?.tests ?? [])] };
}

export function readEvents(text: string, root: string): EventReport {
  const states = new Map<string, FileState>();
  const report: EventReport = { finished: [], interrupted: [], ended: false };
  // A kill can cut the last line short.
  for (const event of text.split('\n').map((line) => parseJson(Event, line))) {
    if (event?.type === 'end') report.ended = true;
    else if (event) {
      const state = states.get(event.file) ?? { status: 'clean', progress: 'declared', tests: new Map(), tap: '' };
      states.set(event.file, state);
      apply(state, event);
    }
  }
  for (const [path, state] of states) {
    if (state.progress === 'declared') continue;
    report[state.progress === 'finished' ? 'finished' : 'interrupted'].push(toFile(posix.relative(root, path), state));
  }
  return report;
}
