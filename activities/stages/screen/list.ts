import { getRepository, settleRepository } from '../../../prisma/store/repositories.ts';
import { kindOf } from '../../kinds/index.ts';
import type { Services } from '../../services.ts';

/** Stores one page of a repository's candidates. Returns whether there is more to list. */
export async function listCandidates(services: Services, repositoryId: number, signal: AbortSignal): Promise<boolean> {
  const repository = await getRepository(services.db, repositoryId);
  if (repository.outcome !== 'pending') return false;
  const listed = await kindOf(repository).list({ ...services, repository, signal });
  if ('hasMore' in listed) return listed.hasMore;
  await settleRepository(services.db, repository, {
    outcome: 'rejected',
    reason: listed.reason,
    evidence: [listed.why],
  });
  return false;
}
