// A bug is first tried as a patch in the image of the unbroken code. Only one that the tests catch gets an image of its
// own, which shares no layer with the repository in it.
import { STAGE_TABLE, type Rejection } from '../../../core/domain/stages.ts';
import { hangSeconds, judgeMutant } from '../../../core/domain/strength/judge.ts';
import type { BugEdit } from '../../../core/domain/synthetic/bug.ts';
import { notPassed, statusesOf, type RunResult } from '../../../core/grading/contract.ts';
import { isCutShort, summaryOf } from '../../../core/grading/run-summary.ts';
import { dependencyLayerOf } from '../../../core/image/layers.ts';
import { abridged, without } from '../../../core/util/text.ts';
import { isUnder } from '../../../core/util/tree.ts';
import { ECOSYSTEMS } from '../../../ecosystems/index.ts';
import { listBuilds, saveBuild } from '../../../prisma/store/attempts.ts';
import { listEarlierBugs, type VerifiedBaseline } from '../../../prisma/store/bugs.ts';
import type { Candidate, StageResult } from '../../../prisma/store/candidates.ts';
import type { ContainerContext } from '../../context.ts';
import { runState } from '../../runs/run-state.ts';
import { diagnoseBuild } from '../../stages/environment/diagnosis.ts';
import { buildTaskImage, provenImage, taskLayers } from '../../stages/environment/images.ts';
import { baselineOf, unbroken } from './baseline.ts';
import { bugOf, patchOfEdits } from './commits.ts';

const FROM_BASELINE = 'the recipe of the unbroken code';

type Trial = { failing: string[] } | { reason: Rejection<'environment'>; summary: string };

export async function findBugEnvironment(ctx: ContainerContext): Promise<StageResult> {
  const baseline = await baselineOf(ctx);
  if ('reason' in baseline) return { outcome: 'rejected', ...baseline };
  const { edits } = bugOf(ctx.candidate.pull);
  const copies = baseline.copies.filter(({ of }) => edits.some(({ path }) => isUnder(path, of)));
  if (copies.length > 0) {
    const evidence = [`the image would have the unbroken code in ${abridged(copies.map(({ path }) => path))}`];
    return { outcome: 'rejected', reason: 'image-holds-answer', evidence };
  }
  return (await screenBug(ctx, baseline, edits)) ?? buildBug(ctx, baseline);
}

async function screenBug(
  ctx: ContainerContext,
  baseline: VerifiedBaseline,
  edits: BugEdit[],
): Promise<StageResult | undefined> {
  // Each edit must be caught by itself, or a solver could not know that it is there.
  for (const edit of edits) {
    const trial = await tryEdit(ctx, baseline, ctx.candidate, edit);
    if ('reason' in trial) {
      const evidence = [
        STAGE_TABLE.environment.rejections[trial.reason],
        `with the edit to ${edit.path}: ${trial.summary}`,
      ];
      return { outcome: 'rejected', reason: trial.reason, evidence };
    }
    // An earlier bug that has not been tried yet is tried here, so that the result does not depend on who finishes first.
    for (const earlier of edits.length === 1 ? await listEarlierBugs(ctx.db, ctx.candidate, edit) : []) {
      const other = await tryEdit(ctx, baseline, earlier, bugOf(earlier.pull).edits[0] ?? edit);
      if ('failing' in other && other.failing.join('\n') === trial.failing.join('\n')) {
        const evidence = [`${earlier.publicId} breaks the same function, and fails the same tests`];
        return { outcome: 'rejected', reason: 'same-failures', evidence };
      }
    }
  }
  return undefined;
}

/** Every bug's fix gives the unbroken code, and the trial of its only edit was its test state. A repair changes both. */
export async function earlierRunsOfBug(ctx: ContainerContext): Promise<{ test?: RunResult; fix: RunResult[] }> {
  const baseline = ctx.change.testPatch.length === 0 ? await baselineOf(ctx) : undefined;
  if (!baseline || 'reason' in baseline) return { fix: [] };
  const [edit, other] = bugOf(ctx.candidate.pull).edits;
  const trial = edit && !other ? await runEdit(ctx, baseline, ctx.candidate, edit) : undefined;
  return { test: trial && !isCutShort(trial) ? trial : undefined, fix: baseline.repeats };
}

async function runEdit(
  given: ContainerContext,
  baseline: VerifiedBaseline,
  candidate: Candidate,
  edit: BugEdit,
): Promise<RunResult> {
  const ctx = { ...unbroken(given), candidate };
  const { environment, commandMs } = baseline;
  const setting = { ...environment, image: await provenImage(ctx, environment) };
  const solution = await patchOfEdits(await ctx.git(), ctx.change.resultCommit, [edit]);
  return (await runState(ctx, setting, 'test', { solution, workSeconds: hangSeconds(commandMs) })).result;
}

async function tryEdit(
  ctx: ContainerContext,
  baseline: VerifiedBaseline,
  candidate: Candidate,
  edit: BugEdit,
): Promise<Trial> {
  const result = await runEdit(ctx, baseline, candidate, edit);
  const passing = steadilyPassing(baseline);
  const { outcome } = judgeMutant(result, baseline.result, passing);
  const summary = summaryOf(result);
  if (isCutShort(result)) return { reason: 'bug-hangs', summary };
  if (outcome === 'not-built') return { reason: 'bug-does-not-build', summary };
  return outcome === 'caught' ? { failing: notPassed(result, passing) } : { reason: 'bug-not-caught', summary };
}

function steadilyPassing({ result, repeats }: VerifiedBaseline): string[] {
  const ids = [...statusesOf(result).keys()];
  return without(
    ids,
    [result, ...repeats].flatMap((run) => notPassed(run, ids)),
  );
}

async function buildBug(ctx: ContainerContext, baseline: VerifiedBaseline): Promise<StageResult> {
  const { db, candidate } = ctx;
  const { recipe } = baseline.environment;
  const started = Date.now();
  const built = await buildTaskImage(ctx, recipe);
  const ecosystem = ECOSYSTEMS.find(({ name }) => name === recipe.ecosystem);
  const failure =
    'failed' in built && ecosystem ? await diagnoseBuild(ctx, ecosystem, recipe, built.failed) : undefined;
  const earlier = await listBuilds(db, candidate);
  await saveBuild(db, {
    candidateId: candidate.id,
    attempt: candidate.attempt,
    rung: earlier.find(({ origin }) => origin === FROM_BASELINE)?.rung ?? earlier.length + 1,
    origin: FROM_BASELINE,
    recipe,
    repairs: [],
    suggestions: [],
    layer: dependencyLayerOf(taskLayers(ctx, recipe)),
    failedLayer: 'failed' in built ? built.failed.layer.tag : null,
    cause: failure?.cause ?? null,
    log: built.log,
    durationMs: Date.now() - started,
  });
  if ('failed' in built) {
    const evidence = [STAGE_TABLE.environment.rejections['bug-does-not-build']];
    return { outcome: 'rejected', reason: 'bug-does-not-build', evidence };
  }
  const { tag, architecture } = built.image;
  const evidence = [...baseline.evidence, `with the bug: image ${tag}`];
  return { outcome: 'passed', environment: { ...baseline.environment, image: tag, architecture }, evidence };
}
