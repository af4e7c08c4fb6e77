import { whyGone } from '../../../clients/github/failures.ts';
import { blankPull } from '../../../core/domain/changes/pull-request.ts';
import { isInMergeWindow } from '../../../core/domain/collections/collection.ts';
import {
  advanceListing,
  latestUnlisted,
  resumeListing,
  type ListingCursor,
  type ListingProgress,
} from '../../../core/domain/repositories/listing-cursor.ts';
import { STAGE_TABLE } from '../../../core/domain/stages.ts';
import { claimedPulls } from '../../../prisma/store/claims.ts';
import {
  addCandidates,
  currentName,
  saveListing,
  unlistedNamedPulls,
  type Repository,
} from '../../../prisma/store/repositories.ts';
import type { RepositoryContext, TaskKind } from '../kind.ts';
import { listCommits } from './list-commits.ts';
import { listFolder } from './list-folder.ts';
import type { Services } from '../../services.ts';

export async function listPulls(ctx: RepositoryContext): ReturnType<TaskKind['list']> {
  const { db, repository } = ctx;
  try {
    const cursor = resumeListing(repository.cursor);
    if (!cursor.after) await listAtOnce(ctx, repository);
    const progress: ListingProgress =
      repository.folder || !repository.allPulls ? {} : await listPage(ctx, repository, cursor);
    if (repository.allPulls && repository.settings.sources.includes('commits')) {
      const after = latestUnlisted({ outcome: 'accepted', cursor: progress.cursor ?? null });
      await listCommits(ctx, { after, until: cursor.reached ? Date.parse(cursor.reached) : Infinity });
    }
    await saveListing(db, repository, progress);
    return undefined;
  } catch (error) {
    const reason = whyGone(error);
    if (!reason) throw error;
    return { reason, why: STAGE_TABLE.screen.rejections[reason] };
  }
}

/** What needs no paging: a dataset's rows, the numbers given with --pr, and all of a folder's. */
async function listAtOnce(services: Services, repository: Repository): Promise<void> {
  const { db, github } = services;
  const { folder, allPulls, namedPulls } = repository;
  await addCandidates(db, repository, await claimedPulls(db, repository.id), true);
  if (folder && (allPulls || namedPulls.length > 0)) await listFolder(services, repository, folder);
  const named = await unlistedNamedPulls(db, repository);
  if (named.length === 0) return;
  const found = folder ? [] : await github.getPulls(currentName(repository), named);
  const missing = named.filter((number) => !found.some((pull) => pull.number === number));
  // These enter the funnel all the same, so that a mistyped number leaves with a reason.
  await addCandidates(db, repository, [...found, ...missing.map(blankPull)]);
}

async function listPage(
  { db, github }: Services,
  repository: Repository,
  cursor: ListingCursor,
): Promise<ListingProgress> {
  const { listedThrough, settings } = repository;
  const { pulls, ...page } = await github.listMergedPulls(currentName(repository), cursor.after, cursor.size);
  await addCandidates(
    db,
    repository,
    pulls.filter(({ mergedAt }) => isInMergeWindow(mergedAt, settings)),
  );
  const since = Math.max(listedThrough?.getTime() ?? 0, settings.mergedSince ? Date.parse(settings.mergedSince) : 0);
  return advanceListing(cursor, { ...page, updateTimes: pulls.map(({ updatedAt }) => updatedAt) }, since);
}
