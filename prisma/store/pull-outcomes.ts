import { Scope } from '../../core/grading/scope.ts';
import type { ListedPull } from '../../datasets/readers/pull-list.ts';
import type { PullOutcome } from '../../datasets/readers/yield.ts';
import type { Database } from './database.ts';

/** A pull request that never became a candidate has its repository's outcome. */
export async function getPullOutcome(
  db: Database,
  collectionId: string,
  { repo, number }: ListedPull,
): Promise<PullOutcome> {
  const repository = await db.repository.findUniqueOrThrow({
    where: { collectionId_key: { collectionId, key: repo.toLowerCase() } },
    include: {
      candidates: {
        where: { number },
        omit: { pull: true },
        include: { verdict: { select: { failToPass: true } }, environment: { select: { scope: true } } },
      },
    },
  });
  const [candidate] = repository.candidates;
  const { outcome, reason } = candidate ?? repository;
  return {
    language: repository.language,
    outcome: !candidate && outcome === 'accepted' ? 'pending' : outcome,
    reason,
    cause: candidate?.cause ?? null,
    scope: candidate?.environment ? Scope.parse(candidate.environment.scope).level : null,
    failToPass: candidate?.verdict?.failToPass ?? [],
  };
}
