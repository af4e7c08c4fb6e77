// The part of a migration that SQL cannot do: harvest's rule on statements, for the candidates that passed without it.
import { withoutFix } from '../../core/domain/tasks/giveaways/index.ts';
import { restartAudits } from './audit-queue.ts';
import { getCandidate, getChange } from './candidates.ts';
import type { Database, Transaction } from './database.ts';
import { renewReview } from './past-labels.ts';
import { leaveCompanions } from './splits.ts';
import { takeBack } from './take-back.ts';

const PAGE_SIZE = 100;

/** Returns once none is left, however many processes share the work. */
export async function checkStoredStatements(db: Database, say: (line: string) => void): Promise<void> {
  const nextPage = () => db.uncheckedStatement.findMany({ orderBy: { candidateId: 'asc' }, take: PAGE_SIZE });
  let page = await nextPage();
  if (page.length > 0) say('Checking the stored statements for their fixes. This is done once.');
  for (; page.length > 0; page = await nextPage()) {
    for (const { candidateId } of page) await db.$transaction((tx) => check(tx, candidateId));
  }
}

async function check(tx: Transaction, candidateId: number): Promise<void> {
  const where = { candidateId };
  if ((await tx.uncheckedStatement.deleteMany({ where })).count === 0) return;
  const { pull, repositoryId } = await getCandidate(tx, candidateId);
  const { name } = await tx.repository.findUniqueOrThrow({ where: { id: repositoryId } });
  const stored = await getChange(tx, candidateId);
  const change = withoutFix(stored, { repo: name, pull });
  if ('reason' in change) return takeBack(tx, candidateId, change.reason, change.why);

  if (change.statement !== stored.statement) {
    const { statement, originalStatement, flags } = change;
    await tx.change.update({ where, data: { statement, originalStatement, flags } });
    await restartAudits(tx, where);
    await leaveCompanions(tx, { id: candidateId });
  }
  await renewReview(tx, candidateId);
}
