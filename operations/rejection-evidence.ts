// What shows why a candidate was rejected, for `show` and the dashboard alike.
import { isDeepStrictEqual } from 'node:util';
import { STATES } from '../core/domain/vocabulary.ts';
import { statusesOf, type RunResult } from '../core/grading/contract.ts';
import { touchedUnits } from '../core/grading/run-summary.ts';
import { historiesOf, LOG_LINES, logAbout, type StateRun, type TestHistory } from '../core/grading/test-history.ts';
import { lastLines } from '../core/util/text.ts';
import { getRunResult } from '../prisma/store/attempts.ts';
import type { Database } from '../prisma/store/database.ts';
import { decisiveBuild, decisiveRun, type CandidateOutline } from '../prisma/store/details.ts';

const TESTS_SHOWN = 20;

export interface RejectionEvidence {
  /** The tests that decided it. Only the first few have their histories. */
  tests?: { title: string; count: number; histories: TestHistory[] };
  /** A part of the log of this build or run. */
  log?: { title: string; excerpt: string; of: CandidateOutline['builds' | 'runs'][number] };
}

type StoredRun = CandidateOutline['runs'][number];
type Verdict = NonNullable<CandidateOutline['verdict']>;
type JudgedRun = StateRun & { stored: StoredRun };

export async function evidenceOf(db: Database, outline: CandidateOutline): Promise<RejectionEvidence> {
  const { candidate, verdict, change } = outline;
  const { stage, outcome, reason } = candidate;
  if (outcome !== 'rejected') return {};
  if (stage === 'environment') {
    const build = decisiveBuild(outline);
    return { log: build && { title: 'End of the build log', excerpt: lastLines(build.log, LOG_LINES), of: build } };
  }
  if (stage === 'test-run') return { log: endOf(await unusableRun(db, outline)) };
  if (stage !== 'filter') return {};
  // With no verdict, the last repeat did not finish or did not resolve the task.
  if (!verdict) return reason === 'flaky' ? { log: endOf(outline.runs.at(-1)) } : {};

  const runs = await judgedRuns(db, outline, verdict);
  const [test, fix] = [verdict.testRun, verdict.fixRun].map((key) => runs.find(({ stored }) => stored.key === key));
  if (!test || !fix) return {};
  if (reason === 'no-fail-to-pass') return ofTouchedTests(runs, fix, change?.testFiles ?? []);
  if (reason === 'flaky') return ofFailures('Flaky tests', flippedFirst(verdict.flaky, test.result, fix.result), runs);
  if (reason === 'regression') return ofFailures('Broken by the fix', verdict.regressions, runs);
  return reason === 'anomalous' ? ofFailures('Passed at the base, and fail with the fix', verdict.anomalies, runs) : {};
}

/** The first run of each state and its repeats, without the runs that were made in the search for a recipe. */
export function judgedRuns(db: Database, { runs }: CandidateOutline, verdict: Verdict): Promise<JudgedRun[]> {
  const firstKeys = [verdict.baseRun, verdict.testRun, verdict.fixRun];
  const fix = runs.find(({ key }) => key === verdict.fixRun);
  const isRepeat = ({ repeat, attempt, revision, imageId }: StoredRun) =>
    repeat > 1 && attempt === fix?.attempt && revision === fix.revision && imageId === fix.imageId;
  const judged = runs.filter((run) => firstKeys.includes(run.key) || isRepeat(run));
  return Promise.all(
    judged.map(async (stored) => ({
      stored,
      state: stored.state,
      result: await getRunResult(db, stored.key),
      isNarrowed: stored.repeat > 1 && !isDeepStrictEqual(stored.scope.only, fix?.scope.only),
    })),
  );
}

function endOf(run: StoredRun | undefined): RejectionEvidence['log'] {
  return run && { title: `End of the ${run.state} log`, excerpt: lastLines(run.log, LOG_LINES), of: run };
}

async function unusableRun(db: Database, outline: CandidateOutline): Promise<StoredRun | undefined> {
  for (const run of STATES.toReversed().flatMap((state) => decisiveRun(outline, state) ?? [])) {
    if ((await getRunResult(db, run.key)).ending === outline.candidate.reason) return run;
  }
  return outline.runs.at(-1);
}

/** The tests whose flip did not hold are those that cost it its place. */
function flippedFirst(ids: readonly string[], test: RunResult, fix: RunResult): string[] {
  const before = statusesOf(test);
  const after = statusesOf(fix);
  const flipped = (id: string) => Number(after.get(id) === 'pass' && before.get(id) !== 'pass');
  return ids.toSorted((a, b) => flipped(b) - flipped(a));
}

function listed(title: string, ids: readonly string[], runs: JudgedRun[]): RejectionEvidence['tests'] {
  return ids.length > 0
    ? { title, count: ids.length, histories: historiesOf(ids.slice(0, TESTS_SHOWN), runs) }
    : undefined;
}

function ofFailures(title: string, ids: readonly string[], runs: JudgedRun[]): RejectionEvidence {
  const [id = ''] = ids;
  const failed = runs.find(({ state, result, isNarrowed }) => {
    const status = statusesOf(result).get(id);
    return state === 'fix' && status !== 'pass' && (status ?? !isNarrowed);
  });
  return { tests: listed(title, ids, runs), log: failed && logOfFailure(failed.stored, id) };
}

function logOfFailure(run: StoredRun, id: string): RejectionEvidence['log'] {
  const title = `From the ${run.state} log${run.repeat > 1 ? ` of run ${run.repeat}` : ''}`;
  return { title, excerpt: logAbout(run.log, id), of: run };
}

/** A log helps only where a touched test fails with the fix, or none was run. Other failures have no part in this. */
function ofTouchedTests(runs: JudgedRun[], fix: JudgedRun, testFiles: readonly string[]): RejectionEvidence {
  const files = touchedUnits(fix.result, testFiles);
  const ids = files.flatMap(({ id, status, tests }) => [
    ...(status === 'clean' ? [] : [id]),
    ...tests.map((test) => test.id),
  ]);
  const atBase = new Set(runs.flatMap(({ state, result }) => (state === 'base' ? [...statusesOf(result).keys()] : [])));
  const newFirst = ids.toSorted((a, b) => Number(atBase.has(a)) - Number(atBase.has(b)));
  const withFix = statusesOf(fix.result);
  const failing = newFirst.find((id) => withFix.get(id) === 'fail');
  return {
    tests: listed('Tests in the touched files', newFirst, runs),
    log: failing ? logOfFailure(fix.stored, failing) : files.length === 0 ? endOf(fix.stored) : undefined,
  };
}
