import { readTree } from '../../clients/git/tree.ts';
import { STAGE_TABLE } from '../../core/domain/stages.ts';
import { isComposed, observe } from '../../core/domain/tasks/composed/statement.ts';
import { GRADER_VERSION, type RunResult } from '../../core/grading/contract.ts';
import { untouchedNote } from '../../core/grading/run-summary.ts';
import { filesWithTests, withoutTestsOfFix, type FixedFile } from '../../core/grading/test-files.ts';
import type { Verdict } from '../../core/grading/verdict.ts';
import { abridged, plural } from '../../core/util/text.ts';
import { readText } from '../../core/util/tree.ts';
import type { StageResult } from '../../prisma/store/candidates.ts';
import { containerStage, type ContainerContext } from '../context.ts';
import { kindOf } from '../kinds/index.ts';
import { runState } from '../runs/run-state.ts';
import { describeCopies, findCopies } from '../stages/environment/copies.ts';
import { composeStatement } from './compose-statement.ts';
import { confirm } from './confirm.ts';
import { evidenceOfGuards } from './guards.ts';
import { Repeats } from './repeats.ts';
import { firstRun, settingOf, whyUnusable } from './test-run.ts';

export const filterCandidate = containerStage('filter', validate);

/** The three-state run with its repeats, and the verdict on it. */
export async function validate(ctx: ContainerContext): Promise<StageResult> {
  // For a candidate this search and these runs are stored already, unless the image had to be rebuilt since.
  const setting = await settingOf(ctx);
  const copies = await findCopies(ctx, setting);
  if (copies.length > 0)
    return { outcome: 'rejected', reason: 'image-holds-answer', evidence: [describeCopies(copies)] };
  const base = await firstRun(ctx, setting, 'base');
  const test = await runState(ctx, setting, 'test');
  const fix = await runState(ctx, setting, 'fix');
  const fixed = await fixedFilesWithTests(ctx, [base.result, test.result, fix.result]);
  const listable = (result: RunResult) => withoutTestsOfFix(result, fixed);
  const first = { base: listable(base.result), test: listable(test.result), fix: listable(fix.result) };
  if (whyUnusable('test', first.test) || whyUnusable('fix', first.fix)) {
    return {
      outcome: 'rejected',
      reason: 'flaky',
      evidence: ['runs that had finished did not finish in a rebuilt image'],
    };
  }

  const kind = kindOf(ctx.repository);
  const repeats = new Repeats(ctx, setting, first, listable);
  const found = await confirm(ctx, setting, repeats);
  const judged = repeats.verdict();
  if (repeats.isUnconfirmed && !judged.reason) {
    return {
      outcome: 'rejected',
      reason: 'flaky',
      evidence: ['runs that had finished did not finish when repeated', ...repeats.notes],
    };
  }
  if (found && 'problem' in found) {
    return {
      outcome: 'rejected',
      reason: 'flaky',
      evidence: [`when it was graded as a prediction is, ${found.problem}`],
    };
  }
  const guards = found?.guards;
  const runKeys = { base: base.key, test: test.key, fix: fix.key };
  const newNames = judged.reason ? [] : ((await kind.findNewNames?.(ctx)) ?? []);
  const verdict = { ...judged, imageId: setting.image.id, runKeys, newNames, guards, graderVersion: GRADER_VERSION };
  const evidence = [...evidenceFor(judged, repeats), ...(found ? evidenceOfGuards(found) : [])];
  if (judged.reason === 'no-fail-to-pass') evidence.unshift(...untouchedNote(first.fix, ctx.change.testFiles));
  if (judged.reason) {
    const summary = STAGE_TABLE.filter.rejections[judged.reason];
    return { outcome: 'rejected', reason: judged.reason, evidence: [summary, ...evidence], verdict };
  }
  // A repair keeps the statement that its judges read.
  if (!isComposed(ctx.change) || ctx.revision) return { outcome: 'passed', evidence, verdict };
  const observations = observe(ctx.change, judged.failToPass, first, { test: test.log, fix: fix.log });
  const stated = await composeStatement(ctx, observations);
  return { ...stated, evidence: [...stated.evidence, ...evidence], verdict };
}

async function fixedFilesWithTests(ctx: ContainerContext, runs: RunResult[]): Promise<Map<string, FixedFile>> {
  const { fixFiles, baseCommit, resultCommit } = ctx.change;
  const fixed = new Map<string, FixedFile>();
  const paths = filesWithTests(runs).filter((path) => fixFiles.includes(path));
  if (paths.length === 0) return fixed;
  const git = await ctx.git();
  const base = await readTree(git, baseCommit);
  const result = await readTree(git, resultCommit);
  for (const path of paths) {
    fixed.set(path, { before: (await readText(base, path)) ?? '', after: (await readText(result, path)) ?? '' });
  }
  return fixed;
}

function evidenceFor(verdict: Verdict, { made, notes }: Repeats): string[] {
  const named = (label: string, ids: string[]) =>
    ids.length > 0 ? [`${ids.length} ${label}: ${abridged(ids, 3)}`] : [];
  return [
    ...named('broken by the fix', verdict.regressions),
    ...named('anomalous', verdict.anomalies),
    ...named(`fail-to-pass (signal ${verdict.signal ?? 'none'})`, verdict.failToPass),
    ...named('flaky', verdict.flaky),
    `${verdict.passToPass.length} pass-to-pass`,
    made.fix > made.test
      ? `the test state ran ${plural(made.test, 'time')}, and the code of the fix state ${made.fix}`
      : `the test and fix states each ran ${plural(made.fix, 'time')}`,
    ...notes,
  ];
}
