import pLimit from 'p-limit';
import { loadContext } from '../../activities/context.ts';
import { createServices } from '../../activities/services.ts';
import { recheck } from '../../activities/verify/recheck.ts';
import { withProgress } from '../../cli/output/progress.ts';
import { plain, say } from '../../cli/output/terminal.ts';
import { openEngine } from '../../cli/preflight.ts';
import type { Session } from '../../cli/session.ts';
import { openImageStore } from '../../clients/sandboxes.ts';
import type { Collection } from '../../core/domain/collections/collection.ts';
import { slotsFor } from '../../core/domain/scheduling/fleet.ts';
import type { TaskFilter } from '../../core/domain/tasks/task-filter.ts';
import { oneLine, plural } from '../../core/util/text.ts';
import type { Settings } from '../../infra/settings.ts';
import { imagesElsewhere, markExported } from '../../prisma/store/images.ts';
import { getValidatedImages, type ValidatedImages } from '../../prisma/store/rechecks.ts';
import { streamTasks } from '../../prisma/store/tasks.ts';

/** What an export does with its tasks' images: it builds on none, names them, or holds or pushes them. */
export type ImageNeed = 'none' | 'named' | 'copied';

/** A machine with no engine can still export what a fleet's workers have. */
async function localImages(settings: Settings) {
  const store = await openImageStore(settings, say).catch(() => undefined);
  const images = store ? await store.list() : [];
  return {
    host: store?.host,
    ids: new Map(images.flatMap(({ id, tags }) => tags.map((tag) => [tag, id] as const))),
  };
}

async function chooseUnchecked({ db, settings }: Session, chosen: number[], need: ImageNeed): Promise<number[]> {
  const validated = [...(await getValidatedImages(db, chosen))];
  const local = need === 'none' || chosen.length === 0 ? undefined : await localImages(settings);
  const elsewhere = need === 'named' ? await imagesElsewhere(db, local?.host) : undefined;
  function isChecked({ tag, ids }: ValidatedImages): boolean {
    const id = local?.ids.get(tag);
    return id ? ids.includes(id) : ids.length > 0 && (!local || elsewhere?.has(tag) === true);
  }
  return validated.filter(([, images]) => !isChecked(images)).map(([id]) => id);
}

/** An export carries today's grader, and names only images that are there and in which its tasks were validated. */
export async function recheckTasks(
  session: Session,
  { collection, filter, need }: { collection: Collection; filter: TaskFilter; need: ImageNeed },
  signal: AbortSignal,
) {
  const { db, settings } = session;
  const chosen: number[] = [];
  for await (const { candidateId } of streamTasks(db, collection.id, filter)) chosen.push(candidateId);
  if (need === 'named') await markExported(db, chosen);
  const ids = await chooseUnchecked(session, chosen, need);
  if (ids.length === 0) return;

  say(
    `Checking ${plural(ids.length, 'task')} that another grader validated, or whose image has gone. This needs Docker.`,
  );
  const services = { ...createServices(settings, db), sandbox: await openEngine(settings) };
  const limit = pLimit(slotsFor(services.sandbox.cores, services.sandbox.memoryBytes));
  const failures: string[] = [];
  let checked = 0;
  const checks = ids.map((id) =>
    limit(async () => {
      const ctx = await loadContext(services, id, signal);
      const unsound = await recheck(ctx);
      if (unsound) failures.push(`Left out ${ctx.candidate.publicId}, ${unsound}.`);
      checked++;
    }),
  );
  // Every check ends before a fault is thrown, so that no container is left and what was checked is kept.
  await withProgress(
    () => Promise.resolve({ line: `checked ${checked} of ${plural(ids.length, 'task')}` }),
    Promise.allSettled(checks),
  );
  for (const line of failures) say(plain(oneLine(line)));
  if (failures.length > 0) say(`"taskmill retry ${collection.name} --reason recheck-failed" validates those afresh.`);
  await Promise.all(checks);
}
