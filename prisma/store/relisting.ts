// A folder is listed whole at each collect, and may then show more of a candidate than it did.
import { PullRequest } from '../../core/domain/changes/pull-request.ts';
import { storable } from '../../core/util/text.ts';
import { inChunks, type Database } from './database.ts';
import { reopenCandidates } from './reopen.ts';
import { addListed, type Listed, type Repository } from './repositories.ts';

export interface StoredPull extends Listed {
  id: number;
  stage: string;
  outcome: string;
}

export async function getStoredPulls(db: Database, repositoryId: number): Promise<StoredPull[]> {
  const rows = await db.candidate.findMany({
    where: { repositoryId },
    select: { id: true, number: true, pull: true, named: true, stage: true, outcome: true },
    orderBy: { number: 'asc' },
  });
  return rows.map((row) => ({ ...row, pull: PullRequest.parse(row.pull) }));
}

/** Stores new candidates and corrected ones. What harvest turned away is reopened if it may now end otherwise. */
export async function saveRelisting(
  db: Database,
  repository: Repository,
  added: readonly Listed[],
  corrected: readonly StoredPull[],
): Promise<void> {
  const atHarvest = { repositoryId: repository.id, stage: 'harvest' };
  await addListed(db, repository, added);
  for (const chunk of inChunks(corrected)) {
    await db.$transaction(async (tx) => {
      for (const { id, pull, named } of chunk)
        await tx.candidate.update({ where: { id }, data: { pull: storable(pull), mergedAt: pull.mergedAt, named } });
      await reopenCandidates(tx, { ...atHarvest, id: { in: chunk.map(({ id }) => id) } });
    });
  }
  const lackedSomething = { reason: { in: ['shallow-clone', 'partial-clone', 'no-base'] } };
  // A link that seemed to name a pull request may name an issue, now that the numberings are told apart.
  const hadDeadLinks = { reason: 'no-linked-issue', detail: { startsWith: 'it closes only' } };
  const isRenumbered = corrected.some(({ pull }) => pull.numbering);
  await db.$transaction((tx) =>
    reopenCandidates(tx, { ...atHarvest, OR: [lackedSomething, ...(isRenumbered ? [hadDeadLinks] : [])] }),
  );
}
