import { isInMergeWindow } from '../../core/collection.ts';
import { blankPull } from '../../core/pull-request.ts';
import { claimedPulls } from '../../prisma/store/claims.ts';
import {
  addCandidates,
  finishListing,
  getRepository,
  unlistedNamedPulls,
  type Repository,
} from '../../prisma/store/repositories.ts';
import type { Services } from '../services.ts';
import { listFolderPulls } from './folder-pulls.ts';

export interface ListingCursor {
  after: string;
  /** The update time of the first pull request listed. The next `collect` goes back only this far. */
  newest: string | undefined;
  attempt: number;
}

/** GitHub's order can lag behind its update times. */
const OVERLAP_MS = 3_600_000;

/** Stores one page of a repository's pull requests as candidates. Returns null after the last. */
export async function listPulls(
  services: Services,
  repositoryId: number,
  cursor: ListingCursor | null,
): Promise<ListingCursor | null> {
  const { db, github, mirrors } = services;
  const repository = await getRepository(db, repositoryId);
  if (repository.outcome !== 'pending') return null;
  const { name, folder, allPulls, settings } = repository;
  const attempt = cursor?.attempt ?? repository.attempt;
  const isWanted = (mergedAt: string | null) => allPulls && isInMergeWindow(mergedAt, settings);

  if (!cursor) await addCandidates(db, repository, await claimedPulls(db, repositoryId), true);
  const named = cursor ? [] : await unlistedNamedPulls(db, repository);
  if ((folder && allPulls) || named.length > 0) {
    const found = folder ? await listFolderPulls(mirrors, folder, named, isWanted) : await github.getPulls(name, named);
    const missing = named.filter((number) => !found.some((pull) => pull.number === number));
    // These enter the funnel all the same, so that a mistyped number leaves with a reason.
    await addCandidates(db, repository, [...found, ...missing.map(blankPull)]);
  }
  if (folder || !allPulls) {
    await finishListing(db, repositoryId, attempt, undefined);
    return null;
  }

  const { pulls, next } = await github.listMergedPulls(name, cursor?.after ?? null);
  await addCandidates(
    db,
    repository,
    pulls.filter(({ mergedAt }) => isWanted(mergedAt)),
  );
  const newest = cursor?.newest ?? pulls[0]?.updatedAt;
  const oldest = pulls.at(-1)?.updatedAt;
  if (next && !(oldest && Date.parse(oldest) < earliestOfInterest(repository))) return { after: next, newest, attempt };
  await finishListing(db, repositoryId, attempt, newest);
  return null;
}

/** A merge is an update, so nothing updated before the window can have been merged in it. */
function earliestOfInterest({ listedThrough, settings }: Repository): number {
  return (
    Math.max(listedThrough?.getTime() ?? 0, settings.mergedSince ? Date.parse(settings.mergedSince) : 0) - OVERLAP_MS
  );
}
