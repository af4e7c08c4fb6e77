// Compares what another tool's dataset says of a task with our own runs of it.
import type { State } from '../../core/domain/vocabulary.ts';
import { statusesOf, type RunResult } from '../../core/grading/contract.ts';
import { touchedUnits } from '../../core/grading/run-summary.ts';
import { nameMatcher } from '../../core/grading/test-names.ts';

export const FINDINGS = {
  passWithNoChange: 'pass with no change',
  failWithOwnPatch: 'fail with their own patch',
  flaky: 'are flaky',
  notFlipping: 'list tests that do not flip',
  notChecked: 'could not be checked',
} as const;
export type Finding = keyof typeof FINDINGS;

export interface Evidence {
  instanceId: string;
  /** As the dataset names them. */
  failToPass: string[];
  passToPass: string[];
  /** Our id for it, followed by its outcome in the collection. */
  candidate: string | null;
  outcome: string;
  reason: string | null;
  detail: string | null;
  testFiles: string[];
  /** Null unless it reached a verdict. */
  runs: (Record<State, RunResult> & { flaky: string[] }) | null;
}

export interface Revalidated extends Pick<Evidence, 'candidate' | 'outcome' | 'reason' | 'detail'> {
  id: string;
  /** None means that it is sound. */
  findings: Finding[];
  /** Listed tests: those that do not pass with the fix, that are flaky, that pass without it, and that we did not run. */
  tests: { failing: string[]; flaky: string[]; notFlipping: string[]; notRun: string[] };
}

const NO_TESTS = { failing: [], flaky: [], notFlipping: [], notRun: [] };

export function revalidate(evidence: Evidence): Revalidated {
  const { instanceId: id, candidate, outcome, reason, detail, runs } = evidence;
  const pullOutcome = { id, candidate, outcome, reason, detail };
  if (!runs)
    return {
      ...pullOutcome,
      findings: [reason === 'patch-mismatch' ? 'failWithOwnPatch' : 'notChecked'],
      tests: NO_TESTS,
    };

  const tests = checkListed(evidence, runs);
  const checked = evidence.failToPass.filter((name) => !tests.notRun.includes(name));
  const passesUnchanged = checked.length > 0 && tests.notFlipping.length === evidence.failToPass.length;
  const applies: Record<Finding, boolean> = {
    passWithNoChange: passesUnchanged,
    failWithOwnPatch: tests.failing.length > 0,
    flaky: tests.flaky.length > 0,
    notFlipping: tests.notFlipping.length > 0 && !passesUnchanged,
    notChecked: evidence.failToPass.length > 0 && checked.length === 0,
  };
  if (evidence.failToPass.length === 0) for (const finding of byVerdict(evidence, runs.fix)) applies[finding] = true;
  const findings = (Object.keys(applies) as Finding[]).filter((finding) => applies[finding]);
  return { ...pullOutcome, findings, tests };
}

function checkListed({ failToPass, passToPass }: Evidence, runs: NonNullable<Evidence['runs']>): Revalidated['tests'] {
  const before = statusesOf(runs.test);
  const after = statusesOf(runs.fix);
  const flaky = new Set(runs.flaky);
  const idsOf = nameMatcher([...before.keys(), ...after.keys()]);
  const tests: Revalidated['tests'] = structuredClone(NO_TESTS);
  const mustFlip = new Set(failToPass);
  for (const name of new Set([...failToPass, ...passToPass])) {
    // A skipped test is more likely caused by our environment than by the task.
    const ids = idsOf(name).filter((id) => after.get(id) !== 'skip');
    if (ids.length === 0) tests.notRun.push(name);
    else if (ids.some((id) => flaky.has(id))) tests.flaky.push(name);
    else if (ids.some((id) => after.get(id) === 'fail') || !ids.some((id) => after.has(id))) tests.failing.push(name);
    else if (mustFlip.has(name) && ids.every((id) => before.get(id) === 'pass')) tests.notFlipping.push(name);
  }
  return tests;
}

/** For a row that lists no tests, the findings come from our own verdict. */
function byVerdict({ reason, testFiles }: Evidence, fix: RunResult): Finding[] {
  if (reason === null) return [];
  if (reason === 'flaky') return ['flaky'];
  if (reason !== 'no-fail-to-pass') return ['failWithOwnPatch'];
  const touched = touchedUnits(fix, testFiles);
  const fails = touched.some(({ status, tests }) => status !== 'clean' || tests.some((test) => test.status === 'fail'));
  return [touched.length === 0 ? 'notChecked' : fails ? 'failWithOwnPatch' : 'passWithNoChange'];
}
