// Verifies an image of the unbroken code, once for all the bugs of a package.
import { readTree } from '../../../clients/git/tree.ts';
import type { Change } from '../../../core/domain/changes/change.ts';
import type { Rejection } from '../../../core/domain/stages.ts';
import type { RunResult } from '../../../core/grading/contract.ts';
import { summaryOf } from '../../../core/grading/run-summary.ts';
import { ECOSYSTEMS } from '../../../ecosystems/index.ts';
import { sampleTestsOf, targetsIn } from '../../../ecosystems/shared/mutation/targets.ts';
import { findBaseline, saveBaseline, type Baseline } from '../../../prisma/store/bugs.ts';
import type { ContainerContext } from '../../context.ts';
import { runState } from '../../runs/run-state.ts';
import { findEnvironment } from '../../stages/environment/environment.ts';
import { provenImage } from '../../stages/environment/images.ts';
import { repeatState } from '../../verify/repeat-state.ts';
import { whyUnusable } from '../../verify/test-run.ts';
import { bugOf } from './commits.ts';
import { findOriginals } from './originals.ts';

const inProgress = new Map<string, Promise<unknown>>();

/** The same candidate, as if it changed nothing in the unbroken code. */
export function unbroken(
  ctx: ContainerContext,
  files: Partial<Pick<Change, 'testFiles' | 'fixFiles'>> = {},
): ContainerContext {
  const { change } = ctx;
  return { ...ctx, change: { ...change, ...files, baseCommit: change.resultCommit, fixPatch: Buffer.alloc(0) } };
}

export async function baselineOf(ctx: ContainerContext): Promise<Baseline> {
  const { db, candidate, change, withoutSlot } = ctx;
  const key = {
    repositoryId: candidate.repositoryId,
    commit: change.resultCommit,
    folder: bugOf(candidate.pull).folder,
  };
  const name = JSON.stringify(key);
  // A retry may come with another config, so it verifies again.
  const stored = await findBaseline(db, key, candidate.attempt > 1 ? candidate.openedAt : undefined);
  if (stored) return stored;

  const shared = inProgress.get(name);
  if (shared) {
    const wait = Promise.allSettled([shared]);
    await (withoutSlot?.(wait) ?? wait);
  } else {
    const verifying = verify(ctx, key.folder).then((baseline) => saveBaseline(db, key, baseline));
    inProgress.set(name, verifying);
    await verifying.finally(() => inProgress.delete(name));
  }
  return baselineOf(ctx);
}

/** Its builds and runs are stored under the bug that came first. */
async function verify(given: ContainerContext, folder: string): Promise<Baseline> {
  const tree = await readTree(await given.git(), given.change.resultCommit);
  const all = targetsIn(tree, ECOSYSTEMS).filter((target) => target.folder === folder);
  // A folder may have packages of two ecosystems, and the larger is taken.
  const sizeOf = (name: string) => all.filter(({ ecosystem }) => ecosystem.name === name).length;
  const [largest] = ECOSYSTEMS.toSorted((a, b) => sizeOf(b.name) - sizeOf(a.name));
  const targets = all.filter(({ ecosystem }) => ecosystem === largest);
  const fixFiles = targets.slice(0, 1).map(({ path }) => path);
  const ctx = unbroken(given, { testFiles: sampleTestsOf(tree, targets), fixFiles });

  const found = await findEnvironment(ctx);
  const { environment, evidence } = found;
  const whose = `the unbroken code was built for ${ctx.candidate.publicId}`;
  if (!environment) {
    const { reason, cause } = found as { reason: Rejection<'environment'>; cause?: undefined };
    return { reason, cause, evidence: [...evidence, whose] };
  }
  const setting = { ...environment, image: await provenImage(ctx, environment) };
  const { result, commandMs, durationMs } = await runState(ctx, setting, 'fix');
  if (whyUnusable('fix', result)) {
    return { reason: 'no-tests-found', evidence: [`the unbroken code's tests gave ${summaryOf(result)}`, whose] };
  }
  // All the package's bugs rely on these, so there are twice as many as a task has of its own.
  const repeats: RunResult[] = [];
  for (let repeat = 2; repeat < 2 * ctx.config.tests.repeats; repeat++) {
    const again = await repeatState(ctx, setting, { state: 'fix', repeat, first: result }, evidence);
    if (!again) break;
    repeats.push(again);
  }
  const copies = await findOriginals(ctx, environment.recipe, all);
  return { environment, evidence: [...evidence, whose], result, commandMs: commandMs ?? durationMs, repeats, copies };
}
