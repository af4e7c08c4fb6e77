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
        include: {
          verdict: { select: { failToPass: true, passToPass: true } },
          environment: { select: { scope: true } },
          builds: { select: { attempt: true, createdAt: true, durationMs: true }, orderBy: { id: 'asc' } },
          decisions: { select: { createdAt: true }, orderBy: { id: 'desc' }, take: 1 },
        },
      },
    },
  });
  const [candidate] = repository.candidates;
  const { outcome, reason } = candidate ?? repository;
  const verdict = outcome === 'accepted' ? candidate?.verdict : undefined;
  // A build is stored when it ends.
  const build = candidate?.builds.find(({ attempt }) => attempt === candidate.attempt);
  const decided = outcome === 'pending' ? undefined : candidate?.decisions[0]?.createdAt;
  return {
    language: repository.language,
    outcome: !candidate && outcome === 'accepted' ? 'pending' : outcome,
    reason,
    cause: candidate?.cause ?? null,
    scope: candidate?.environment ? Scope.parse(candidate.environment.scope).level : null,
    failToPass: candidate?.verdict?.failToPass ?? [],
    tests: verdict ? { failToPass: verdict.failToPass.length, passToPass: verdict.passToPass.length } : null,
    seconds:
      build && decided ? Math.round((decided.getTime() - build.createdAt.getTime() + build.durationMs) / 1000) : null,
  };
}
