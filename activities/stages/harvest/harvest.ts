import { faultOf } from '../../../clients/faults.ts';
import type { Git } from '../../../clients/git/git.ts';
import { cutCommits, SHALLOW_CLONE } from '../../../clients/git/incomplete.ts';
import type { Change } from '../../../core/domain/changes/change.ts';
import { withProblemOnly } from '../../../core/domain/tasks/composed/statement.ts';
import { withoutFix } from '../../../core/domain/tasks/giveaways/index.ts';
import { abridged, plural } from '../../../core/util/text.ts';
import {
  rejectCandidates,
  settleCandidate,
  type Candidate,
  type StageResult,
} from '../../../prisma/store/candidates.ts';
import { findExclusion } from '../../../prisma/store/exclusions.ts';
import { findOriginal, nextToHarvest } from '../../../prisma/store/harvest-pages.ts';
import { getRepository } from '../../../prisma/store/repositories.ts';
import { kindOf } from '../../kinds/index.ts';
import type { Refusal, Refused, RepositoryContext, ToRead } from '../../kinds/kind.ts';
import type { Services } from '../../services.ts';

const stage = 'harvest';

/** Harvests a page of a repository's candidates. Returns false if no whole page is listed. */
export async function harvestPage(services: Services, repositoryId: number, signal: AbortSignal): Promise<boolean> {
  const { db } = services;
  const repository = await getRepository(db, repositoryId);
  const page = await nextToHarvest(db, repository);
  if (page.length === 0) return false;

  const ctx = { ...services, repository, signal };
  for await (const step of kindOf(repository).harvest(ctx, page)) {
    await ('refused' in step ? rejectAll(ctx, step) : settleEach(ctx, step));
  }
  return true;
}

async function rejectAll({ db, observe }: RepositoryContext, { refused }: Refused): Promise<void> {
  await rejectCandidates(db, refused);
  for (const { candidate, reason } of refused) observe({ stage, id: candidate.publicId, outcome: 'rejected', reason });
}

async function settleEach(ctx: RepositoryContext, { candidates, commits, changeOf }: ToRead): Promise<void> {
  if (candidates.length === 0) return;
  const { db, mirrors, observe, repository, signal } = ctx;
  const pulls = candidates.map(({ number }) => number);
  const git = await mirrors.having(repository, { commits, pulls, isFresh: true }, signal);
  for (const candidate of candidates) {
    signal.throwIfAborted();
    const decide = async () => admit(ctx, candidate, await blameShallow(git, await changeOf(git, candidate)));
    const result = await decide().catch(erroredAlone);
    await settleCandidate(db, candidate, result);
    observe({ ...result, stage, id: candidate.publicId });
  }
}

async function blameShallow(git: Git, change: Change | Refusal): Promise<Change | Refusal> {
  const hasNoBase = 'reason' in change && change.reason === 'no-base';
  return hasNoBase && (await cutCommits(git)).size > 0 ? SHALLOW_CLONE : change;
}

/** A commit that git cannot read is a fault of its own candidate, and the rest of the page goes on. */
function erroredAlone(error: unknown): StageResult {
  const { reason, message } = faultOf(error);
  if (reason !== 'git-error' && reason !== 'internal-error') throw error;
  return { outcome: 'errored', reason, evidence: [message] };
}

function rejected({ reason, why }: Refusal, change?: Change): StageResult {
  return { outcome: 'rejected', reason, evidence: [why], change };
}

/** Applies the rules that every kind shares: exclusions, duplicates, and a statement without the fix. */
async function admit(
  { db, repository }: RepositoryContext,
  candidate: Candidate,
  change: Change | Refusal,
): Promise<StageResult> {
  if ('reason' in change) return rejected(change);
  const excluded = await findExclusion(db, candidate.collectionId, {
    repo: repository.name,
    number: candidate.number,
    pull: candidate.pull,
    ...change,
  });
  if (excluded) return rejected({ reason: 'excluded', why: excluded }, change);
  const original = await findOriginal(db, repository, candidate, change.fingerprint);
  if (original && !original.jumpedAhead) {
    return rejected({ reason: 'duplicate', why: `${original.publicId} makes the same change to the code` }, change);
  }
  const origin = { repo: repository.name, pull: candidate.pull };
  const stated =
    change.statementSource === 'description' ? withProblemOnly(change, origin) : withoutFix(change, origin);
  if ('reason' in stated) return rejected(stated, change);
  const evidence = [
    ...change.issues.map(({ number, sources }) => `closes #${number}, by ${sources.join(' and ') || 'the dataset'}`),
    `base ${change.baseCommit.slice(0, 12)}, result ${change.resultCommit.slice(0, 12)} (${change.method})`,
    `${plural(change.testFiles.length, 'test file')}: ${abridged(change.testFiles)}`,
    `${plural(change.fixFiles.length, 'fix file')}: ${abridged(change.fixFiles)}`,
    'the base with both patches is the tree of the result',
  ];
  const next = repository.settings.config.models.screener && 'statement';
  return { outcome: 'passed', evidence, change: stated, next, displaces: original?.id };
}
