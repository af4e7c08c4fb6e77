import pLimit from 'p-limit';
import { recheck } from '../../activities/evaluate/recheck.ts';
import { createServices } from '../../activities/services.ts';
import { deskFor } from '../../activities/workbench.ts';
import type { Collection } from '../../core/collection.ts';
import { slotsFor } from '../../core/fleet.ts';
import type { TaskFilter } from '../../core/task-filter.ts';
import { oneLine, plural } from '../../core/text.ts';
import { findUnchecked } from '../../prisma/store/rechecks.ts';
import { streamTasks } from '../../prisma/store/tasks.ts';
import { withProgress } from '../output/progress.ts';
import { plain, say } from '../output/terminal.ts';
import { openEngine } from '../preflight.ts';
import type { Session } from '../session.ts';

/** An export carries today's grader, so the chosen tasks that another one validated are checked first. */
export async function recheckTasks(
  { db, settings }: Session,
  collection: Collection,
  filter: TaskFilter,
  signal: AbortSignal,
) {
  const unchecked = new Set(await findUnchecked(db, { collectionId: collection.id }));
  if (unchecked.size === 0) return;
  const ids: number[] = [];
  for await (const { candidateId } of streamTasks(db, collection.id, filter))
    if (unchecked.has(candidateId)) ids.push(candidateId);
  if (ids.length === 0) return;

  say(`Checking ${plural(ids.length, 'task')} that another grader validated. This is done once, and needs Docker.`);
  const services = { ...createServices(settings, db), engine: await openEngine(settings) };
  const limit = pLimit(slotsFor(services.engine.cores, services.engine.memoryBytes));
  const failures: string[] = [];
  let checked = 0;
  const checks = ids.map((id) =>
    limit(async () => {
      const bench = await deskFor(services, id, signal);
      const unsound = await recheck(bench);
      if (unsound) failures.push(`Left out ${bench.candidate.publicId}, ${unsound}.`);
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
