import pLimit from 'p-limit';
import { loadContext } from '../../activities/context.ts';
import { runGrader } from '../../activities/runs/run-grader.ts';
import { patchesOf } from '../../activities/runs/run-state.ts';
import { createServices } from '../../activities/services.ts';
import { contextOf } from '../../activities/stages/environment/build-context.ts';
import { buildLayers, taskLayers } from '../../activities/stages/environment/images.ts';
import { openSandbox } from '../../clients/sandboxes.ts';
import { slotsFor } from '../../core/domain/scheduling/fleet.ts';
import { STATES } from '../../core/domain/vocabulary.ts';
import type { Settings } from '../../infra/settings.ts';
import { getEnvironment } from '../../prisma/store/candidates.ts';
import type { Database } from '../../prisma/store/database.ts';

/**
 * The seconds that the stored candidates take with a fresh build and three full runs for each. They share the root and
 * the toolchain, and are spared the search for a recipe and all repeats.
 */
export async function timeUnshared(settings: Settings, db: Database): Promise<number> {
  const sandbox = await openSandbox(settings, () => undefined);
  const services = { ...createServices(settings, db), sandbox };
  const started = performance.now();

  await pLimit(slotsFor(sandbox.cores, sandbox.memoryBytes)).map(
    await db.environment.findMany(),
    async ({ candidateId }) => {
      const ctx = await loadContext(services, candidateId, new AbortController().signal);
      const { recipe: stored, scope } = await getEnvironment(db, candidateId);
      const recipe = { ...stored, dependencies: { ...stored.dependencies, compile: undefined } };
      const own = (tag: string) => (/^taskmill\/(dependencies|task):/.test(tag) ? `${tag}-${candidateId}` : tag);
      const layers = taskLayers(ctx, recipe).map((each) => ({
        ...each,
        tag: own(each.tag),
        parent: own(each.parent),
      }));
      // A build of no repository gets no shared downloads.
      const alone = { ...ctx, repository: undefined };
      const built = await buildLayers(alone, layers, ({ name }) => contextOf(ctx, recipe, name));
      if ('failed' in built) throw new Error(built.log);
      for (const state of STATES) await runGrader(ctx, { recipe, scope, image: built.image }, patchesOf(ctx, state));
    },
  );
  return Math.round((performance.now() - started) / 1000);
}
