import { whyGone } from '../../../clients/github/failures.ts';
import { blankPull } from '../../../core/domain/changes/pull-request.ts';
import { isInMergeWindow } from '../../../core/domain/collections/collection.ts';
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
import { listFolder } from './list-folder.ts';
import type { Services } from '../../services.ts';

/** GitHub's order can lag behind its update times. */
const OVERLAP_MS = 3_600_000;

export async function listPulls(ctx: RepositoryContext): ReturnType<TaskKind['list']> {
  const { db, repository } = ctx;
  try {
    if (!repository.cursor?.after) await listAtOnce(ctx, repository);
    const progress = repository.folder || !repository.allPulls ? {} : await listPage(ctx, repository);
    return { hasMore: !(await saveListing(db, repository, progress)) || progress.cursor !== undefined };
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

async function listPage({ db, github }: Services, repository: Repository): Promise<Parameters<typeof saveListing>[2]> {
  const { after = null, isCatchingUp = false } = repository.cursor ?? {};
  const { pulls, next, size } = await github.listMergedPulls(currentName(repository), after, repository.cursor?.size);
  await addCandidates(
    db,
    repository,
    pulls.filter(({ mergedAt }) => isInMergeWindow(mergedAt, repository.settings)),
  );
  const newest = repository.cursor?.newest ?? pulls[0]?.updatedAt;
  const oldest = pulls.at(-1)?.updatedAt;
  const isLast = !next || (oldest !== undefined && Date.parse(oldest) < earliestOfInterest(repository));
  if (!isLast) return { cursor: { after: next, size, newest, isCatchingUp } };
  const catchUp = after && !isCatchingUp ? { after: null, size, isCatchingUp: true } : undefined;
  return { cursor: catchUp, listedThrough: newest };
}

/** A merge is an update, so nothing updated before the window can have been merged in it. */
function earliestOfInterest({ listedThrough, settings }: Repository): number {
  return (
    Math.max(listedThrough?.getTime() ?? 0, settings.mergedSince ? Date.parse(settings.mergedSince) : 0) - OVERLAP_MS
  );
}
