// What single tests gave in each run of a candidate, and where a log speaks of them.
import { STATES, type State } from '../domain/vocabulary.ts';
import { lastLines } from '../util/text.ts';
import { statusesOf, type RunResult, type TestStatus } from './contract.ts';

export interface StateRun {
  state: State;
  result: RunResult;
  /** It ran only some files, so a test that it lacks was not asked for. */
  isNarrowed: boolean;
}

/** A test's result in each run of each state, in the order of the runs. */
export type TestHistory = { id: string } & Record<State, (TestStatus | 'absent')[]>;

export function historiesOf(ids: readonly string[], runs: readonly StateRun[]): TestHistory[] {
  const read = runs.map((run) => ({ ...run, statuses: statusesOf(run.result) }));
  return ids.map((id) => {
    const [base = [], test = [], fix = []] = STATES.map((wanted) =>
      read
        .filter(({ state, isNarrowed, statuses }) => state === wanted && (!isNarrowed || statuses.has(id)))
        .map(({ statuses }) => statuses.get(id) ?? ('absent' as const)),
    );
    return { id, base, test, fix };
  });
}

export const LOG_LINES = 25;
const LINES_BEFORE = 3;
const FAILURE_MARK = /[✖✕×●]|\bfail|\bnot ok\b|\berror\b|\bpanic|^\s*\d+\) |^_{3,}/i;

/** The lines around the last report of this test's failure, or else the end of the log. Runners print a test's own name. */
export function logAbout(log: string, id: string): string {
  const name = id.split(' > ').at(-1) ?? id;
  const lines = log.trimEnd().split('\n');
  const at = lines.findLastIndex((line) => line.includes(name) && FAILURE_MARK.test(line.replace(name, '')));
  if (at < 0) return lastLines(log, LOG_LINES);
  const start = Math.max(0, Math.min(at - LINES_BEFORE, lines.length - LOG_LINES));
  return lines.slice(start, start + LOG_LINES).join('\n');
}
