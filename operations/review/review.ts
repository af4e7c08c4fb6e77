import type { Collection } from '../../core/domain/collections/collection.ts';
import { DEFAULT_CHECK_PERCENT } from '../../core/domain/review/label-state.ts';
import type { TaskFilter } from '../../core/domain/tasks/task-filter.ts';
import { calibrationOf } from '../../core/models/calibration.ts';
import { getCompared } from '../../prisma/store/audit-queue.ts';
import type { Database } from '../../prisma/store/database.ts';
import { getReviewProgress } from '../../prisma/store/review-queue.ts';
import { sendToReview } from '../../prisma/store/reviews.ts';
import { chooseTasks } from '../../prisma/store/tasks.ts';

/** Sends the tasks that pass the filter to human review. Returns how many were not in it yet. */
export async function startReview(
  db: Database,
  collection: Collection,
  filter: TaskFilter,
  checkPercent = DEFAULT_CHECK_PERCENT,
): Promise<number> {
  // Tasks that the judges dropped are sent too, as people may overrule the judges.
  const tasks = await chooseTasks(db, collection, { ...filter, includeDropped: true });
  return sendToReview(db, collection.id, tasks, checkPercent);
}

/** How far the review has come, and how well the judges agree with the reviewers. */
export async function getReviewSummary(db: Database, { id }: Collection, split: string | undefined) {
  const scope = { collectionId: id, split };
  const [progress, compared] = await Promise.all([getReviewProgress(db, scope), getCompared(db, scope)]);
  return { progress, calibration: calibrationOf(compared) };
}
