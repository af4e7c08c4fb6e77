import type { Rejection } from '../domain/stages.ts';
import { statusesOf, type FileResult, type FileStatus, type RunResult } from './contract.ts';

/** `assertion`: a test ran and failed without the fix. `build`: tests could only not be compiled or loaded. */
export type Signal = 'assertion' | 'build';

export interface Runs {
  base: RunResult;
  test: RunResult;
  fix: RunResult;
  /** Further runs of the test state, each covering at least `filesToConfirm`. */
  testRepeats?: RunResult[];
  /** Further runs of the whole fix state. */
  fixRepeats?: RunResult[];
}

export interface TestLists {
  failToPass: string[];
  passToPass: string[];
  /** These two lists are stored, but a candidate is not accepted on them alone. */
  skipToPass: string[];
  noneToPass: string[];
  regressions: string[];
  anomalies: string[];
  flaky: string[];
}

export interface Verdict extends TestLists {
  /** Null when the candidate is accepted. */
  reason: Rejection<'filter'> | null;
  signal: Signal | null;
}

interface Finding {
  id: string;
  file: string;
  list: Exclude<keyof TestLists, 'flaky'>;
  signal?: Signal;
}

/** The files whose test state must be repeated before the verdict stands. None means a certain rejection. */
export function filesToConfirm(runs: Runs): string[] {
  return [...new Set(compare(runs).flatMap((finding) => (isDecisive(finding) ? [finding.file] : [])))];
}

/** Whether more repeats could change the reason. A test that has disagreed with itself stays flaky whatever they show. */
export function isWorthRepeating(runs: Runs): boolean {
  const { failToPass, regressions, anomalies } = judge(runs);
  return [failToPass, regressions, anomalies].some((ids) => ids.length > 0);
}

export function judge(runs: Runs): Verdict {
  const findings = compare(runs);
  const flaky = flakyTests(runs, findings);
  const stable = findings.filter(({ id }) => !flaky.has(id));
  const ids = (list: Finding['list']) =>
    stable.flatMap((finding) => (finding.list === list ? [finding.id] : [])).sort();
  const lists: TestLists = {
    failToPass: ids('failToPass'),
    passToPass: ids('passToPass'),
    skipToPass: ids('skipToPass'),
    noneToPass: ids('noneToPass'),
    regressions: ids('regressions'),
    anomalies: ids('anomalies'),
    flaky: [...flaky].sort(),
  };
  const signals = new Set(stable.map(({ signal }) => signal));
  const signal = (['assertion', 'build'] as const).find((name) => signals.has(name)) ?? null;
  return { ...lists, signal, reason: reasonFor(lists, findings) };
}

function reasonFor(lists: TestLists, findings: Finding[]): Verdict['reason'] {
  if (lists.regressions.length > 0) return 'regression';
  if (lists.anomalies.length > 0) return 'anomalous';
  if (lists.failToPass.length > 0) return null;
  return findings.some(({ list }) => list === 'failToPass') ? 'flaky' : 'no-fail-to-pass';
}

function isDecisive({ list }: Finding): boolean {
  return list === 'failToPass' || list === 'regressions' || list === 'anomalies';
}

/** Sorts the tests of the first three runs into lists. */
function compare({ base, test, fix }: Runs): Finding[] {
  const atBase = statusesOf(base);
  const inTest = statusesOf(test);
  const inFix = statusesOf(fix);
  const testFiles = filesOf(test);
  const fixFiles = filesOf(fix);
  const buildFlipped = test.buildFailed && !fix.buildFailed;

  function compareFile(file: string): Finding[] {
    const before = testFiles.get(file);
    const after = fixFiles.get(file);
    const brokenBefore = signalOf(before?.status);
    const brokenAfter = after ? after.status !== 'clean' : fix.ending === 'crashed' || fix.buildFailed;

    function compareTest(id: string): Pick<Finding, 'list' | 'signal'> | undefined {
      const was = inTest.get(id);
      const is = inFix.get(id);
      const passedAtBase = atBase.get(id) === 'pass';
      if (is !== 'pass') {
        if (was === 'pass') return is === 'fail' || (!is && brokenAfter) ? { list: 'regressions' } : undefined;
        return is === 'fail' && was !== 'fail' && passedAtBase ? { list: 'anomalies' } : undefined;
      }
      if (was === 'pass') return { list: 'passToPass' };
      if (was === 'fail') return { list: 'failToPass', signal: 'assertion' };
      if (was === 'skip') return { list: 'skipToPass' };
      if (brokenBefore === 'build') return { list: 'failToPass', signal: 'build' };
      if (passedAtBase) return { list: 'passToPass' };
      if (brokenBefore) return { list: 'failToPass', signal: brokenBefore };
      return buildFlipped ? { list: 'failToPass', signal: 'build' } : { list: 'noneToPass' };
    }

    const ids = new Set([before, after].flatMap((result) => result?.tests.map(({ id }) => id) ?? []));
    const findings = [...ids].flatMap((id): Finding[] => {
      const found = compareTest(id);
      return found ? [{ id, file, ...found }] : [];
    });
    const has = (list: Finding['list']) => findings.some((finding) => finding.list === list);
    if (brokenBefore && after?.status === 'clean' && !has('failToPass')) {
      findings.push({ id: file, file, list: 'failToPass', signal: brokenBefore });
    }
    if (before?.status === 'clean' && after && brokenAfter && !has('regressions')) {
      findings.push({ id: file, file, list: 'regressions' });
    }
    return findings;
  }

  return [...new Set([...testFiles.keys(), ...fixFiles.keys()])].flatMap(compareFile);
}

function filesOf(run: RunResult): Map<string, FileResult> {
  return new Map(run.files.map((file) => [file.id, file]));
}

function signalOf(status: FileStatus | undefined): Signal | undefined {
  if (status === 'unloaded') return 'build';
  return status === 'failed' ? 'assertion' : undefined;
}

function flakyTests({ test, fix, testRepeats = [], fixRepeats = [] }: Runs, findings: Finding[]): Set<string> {
  const flaky = new Set<string>();
  const inTest = statusesOf(test);
  const inFix = statusesOf(fix);
  const files = new Set([fix, ...fixRepeats].flatMap((run) => run.files.map(({ id }) => id)));
  const listed = new Set(findings.map(({ id }) => id));

  // A regression is dismissed only if a repeat ran the test and gave another result.
  const broken = new Set(
    findings.filter(({ list }) => list === 'regressions' || list === 'anomalies').map(({ id }) => id),
  );

  for (const again of fixRepeats.map(statusesOf)) {
    for (const id of new Set([...inFix.keys(), ...again.keys()])) {
      const disagrees = broken.has(id) ? again.get(id) === 'pass' : inFix.get(id) !== again.get(id);
      if (disagrees && (listed.has(id) || !files.has(id))) flaky.add(id);
    }
  }

  const confirmed = new Set(findings.filter(isDecisive).map(({ file }) => file));
  for (const run of testRepeats) {
    const again = statusesOf(run);
    for (const finding of findings.filter(({ file }) => confirmed.has(file))) {
      const first = inTest.get(finding.id);
      const second = again.get(finding.id);
      // A repeat that did not reach a test confirms nothing about a flip, and says nothing against anything else.
      const disagrees =
        finding.list === 'failToPass'
          ? first !== second || (!second && inTest.get(finding.file) !== again.get(finding.file))
          : second === 'fail' && (first === 'pass' || broken.has(finding.id));
      if (disagrees) flaky.add(finding.id);
    }
  }
  return flaky;
}
