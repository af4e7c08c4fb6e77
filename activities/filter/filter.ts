import { judgeGap } from '../../core/evolution/gap.ts';
import { GRADER_VERSION, type RunResult } from '../../core/grading.ts';
import { untouchedNote } from '../../core/run-summary.ts';
import type { Scope } from '../../core/scope.ts';
import { abridged, plural } from '../../core/text.ts';
import { filesToConfirm, isWorthRepeating, judge, type Runs, type Verdict } from '../../core/verdict.ts';
import { REJECTIONS } from '../../core/vocabulary.ts';
import type { StageResult } from '../../prisma/store/candidates.ts';
import type { Setting } from '../test-run/run-grader.ts';
import { runState } from '../test-run/run-state.ts';
import { settingOf, whyUnusable } from '../test-run/test-run.ts';
import { containerStage, type Workbench } from '../workbench.ts';
import { findNewNames } from './new-names.ts';

export const filterCandidate = containerStage('filter', validate);

/** The three-state run with its repeats, and the verdict on it. */
export async function validate(bench: Workbench): Promise<StageResult> {
  // For a candidate these three are stored already, unless the image had to be rebuilt since.
  const setting = await settingOf(bench);
  const base = await runState(bench, setting, 'base');
  const test = await runState(bench, setting, 'test');
  const fix = await runState(bench, setting, 'fix');
  const first = { base: base.result, test: test.result, fix: fix.result };
  if (whyUnusable('test', first.test) || whyUnusable('fix', first.fix)) {
    return {
      outcome: 'rejected',
      reason: 'flaky',
      evidence: ['runs that had finished did not finish in a rebuilt image'],
    };
  }

  const isPair = bench.change.method === 'span';
  const runs = await (isPair ? withWholeRepeats : withRepeats)(bench, setting, first);
  const judged = isPair ? judgeGap(runs, bench.config.evolution.minGap) : judge(runs);
  const runKeys = { base: base.key, test: test.key, fix: fix.key };
  const newNames = judged.reason || isPair ? [] : await findNewNames(bench);
  const verdict = { ...judged, imageId: setting.image.id, runKeys, newNames, graderVersion: GRADER_VERSION };
  const evidence = evidenceFor(judged, runs);
  if (judged.reason === 'no-fail-to-pass') evidence.unshift(...untouchedNote(first.fix, bench.change.testFiles));
  return judged.reason
    ? { outcome: 'rejected', reason: judged.reason, evidence: [REJECTIONS.filter[judged.reason], ...evidence], verdict }
    : { outcome: 'passed', evidence, verdict };
}

async function withRepeats(bench: Workbench, setting: Setting, first: Runs): Promise<Runs> {
  const files = filesToConfirm(first);
  const testRepeats: RunResult[] = [];
  const fixRepeats: RunResult[] = [];
  const runs = { ...first, testRepeats, fixRepeats };
  let scope: Scope = { level: 'files', only: files };
  for (let repeat = 2; repeat <= bench.config.tests.repeats && isWorthRepeating(runs); repeat++) {
    let { result } = await runState(bench, { ...setting, scope }, 'test', { repeat });
    if (scope !== setting.scope && !covers(result, first.test, files)) {
      // These files need the rest of their suite around them, or the runner cannot pick them out.
      scope = setting.scope;
      ({ result } = await runState(bench, setting, 'test', { repeat }));
    }
    testRepeats.push(result);
    fixRepeats.push((await runState(bench, setting, 'fix', { repeat })).result);
  }
  return runs;
}

/** A pair's gap can be anywhere in the suite. Repeats only ever make it smaller. */
async function withWholeRepeats(bench: Workbench, setting: Setting, first: Runs): Promise<Runs> {
  const { tests, evolution } = bench.config;
  const runs = { ...first, testRepeats: [] as RunResult[], fixRepeats: [] as RunResult[] };
  for (let repeat = 2; repeat <= tests.repeats && !judgeGap(runs, evolution.minGap).reason; repeat++) {
    runs.testRepeats.push((await runState(bench, setting, 'test', { repeat })).result);
    runs.fixRepeats.push((await runState(bench, setting, 'fix', { repeat })).result);
  }
  return runs;
}

/** Whether a narrowed run met the same tests in these files as the first run did. */
function covers(narrowed: RunResult, first: RunResult, files: readonly string[]): boolean {
  const outline = (run: RunResult, id: string) => {
    const file = run.files.find((each) => each.id === id);
    return JSON.stringify([file?.status, file?.tests.map((test) => test.id).sort()]);
  };
  return files.every((id) => outline(narrowed, id) === outline(first, id));
}

function evidenceFor(verdict: Verdict, { fixRepeats = [] }: Runs): string[] {
  const named = (label: string, ids: string[]) =>
    ids.length > 0 ? [`${ids.length} ${label}: ${abridged(ids, 3)}`] : [];
  return [
    ...named('broken by the fix', verdict.regressions),
    ...named('anomalous', verdict.anomalies),
    ...named(`fail-to-pass (signal ${verdict.signal ?? 'none'})`, verdict.failToPass),
    ...named('flaky', verdict.flaky),
    `${verdict.passToPass.length} pass-to-pass`,
    `the test and fix states each ran ${plural(fixRepeats.length + 1, 'time')}`,
  ];
}
