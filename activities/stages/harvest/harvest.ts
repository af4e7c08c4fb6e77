import { faultOf } from '../../../clients/faults.ts';
import type { Git } from '../../../clients/git/git.ts';
import { cutCommits, lacksFiles, PARTIAL_CLONE, SHALLOW_CLONE } from '../../../clients/git/incomplete.ts';
import { whyGone } from '../../../clients/github/failures.ts';
import type { Change } from '../../../core/domain/changes/change.ts';
import type { PullRequest } from '../../../core/domain/changes/pull-request.ts';
import { messageOf } from '../../../core/domain/errors.ts';
import { withoutFix } from '../../../core/domain/tasks/giveaways/index.ts';
import { isAfter } from '../../../core/domain/stages.ts';
import type { Flag } from '../../../core/domain/vocabulary.ts';
import { abridged, plural } from '../../../core/util/text.ts';
import {
  findOriginal,
  nextToHarvest,
  rejectCandidates,
  settleCandidate,
  type Candidate,
  type StageResult,
} from '../../../prisma/store/candidates.ts';
import { claimedBases, getClaim } from '../../../prisma/store/claims.ts';
import { findExclusion } from '../../../prisma/store/exclusions.ts';
import { getRepository, type Repository } from '../../../prisma/store/repositories.ts';
import { changeOfPair } from '../../kinds/evolution/harvest.ts';
import type { Services } from '../../services.ts';
import { findSpan } from './base.ts';
import { importChange } from './imported.ts';
import { readStatements, type Statement } from './issues.ts';
import { makePatches, type Refusal } from './patches.ts';

export const HARVEST_PAGE_SIZE = 250;

/** Harvests a page of a repository's pull requests, the cheap rules first. Returns false when none was left. */
export async function harvestPage(services: Services, repositoryId: number, signal: AbortSignal): Promise<boolean> {
  const { db, mirrors, observe } = services;
  const stage = 'harvest';
  const repository = await getRepository(db, repositoryId);
  // Until its listing is whole, the earlier of two duplicates may be missing.
  if (['pending', 'errored'].includes(repository.outcome) || isAfter('harvest', repository.settings.through))
    return false;
  const page = await nextToHarvest(db, repositoryId, HARVEST_PAGE_SIZE);
  if (page.length === 0) return false;

  async function keep(candidates: Candidate[], rule: (candidate: Candidate) => Refusal | undefined) {
    const judged = candidates.map((candidate) => ({ candidate, refusal: rule(candidate) }));
    const refused = judged.flatMap(({ candidate, refusal }) => (refusal ? [{ candidate, ...refusal }] : []));
    await rejectCandidates(db, refused);
    for (const { candidate, reason } of refused)
      observe({ stage, id: candidate.publicId, outcome: 'rejected', reason });
    return judged.flatMap(({ candidate, refusal }) => (refusal ? [] : candidate));
  }

  async function settleEach(
    candidates: Candidate[],
    commits: string[],
    harvest: (git: Git, candidate: Candidate) => Promise<Change | Refusal>,
  ) {
    if (candidates.length === 0) return;
    const pulls = candidates.map(({ number }) => number);
    const git = await mirrors.having(repository, { commits, pulls, isFresh: true }, signal);
    for (const candidate of candidates) {
      signal.throwIfAborted();
      const decide = async () =>
        admit(services, repository, candidate, await blameShallow(git, await harvest(git, candidate)));
      const result = await decide().catch(isolated);
      await settleCandidate(db, candidate, result);
      observe({ ...result, stage, id: candidate.publicId });
    }
  }

  if (repository.settings.kind === 'evolution') {
    const targets = page.flatMap(({ pull }) => pull.mergeCommit ?? []);
    await settleEach(page, targets, (git, { pull }) => changeOfPair(git, pull, repository.settings.config));
    return true;
  }

  const bases = await claimedBases(
    db,
    repositoryId,
    page.map(({ number }) => number),
  );
  await settleEach(
    page.filter(({ number }) => bases.has(number)),
    [...bases.values()],
    async (git, { number }) =>
      importChange(git, await getClaim(db, repositoryId, number), repository.settings.config.harvest),
  );

  const onBranch = await keep(
    page.filter(({ number }) => !bases.has(number)),
    (candidate) => checkBranch(candidate, repository),
  );
  const statementOf = await readAllStatements(services, repository, onBranch).catch(async (error: unknown) => {
    if (!whyGone(error)) throw error;
    await keep(onBranch, () => ({ reason: 'repo-gone', why: messageOf(error) }));
  });
  if (!statementOf) return true;
  const linked = await keep(onBranch, (candidate) => checkLinks(candidate, statementOf(candidate), repository));
  const commits = linked.flatMap(({ pull }) => [pull.mergeCommit, pull.headCommit]).filter((id) => id !== null);
  await settleEach(linked, commits, (git, candidate) => changeOf(git, repository, candidate, statementOf(candidate)));
  return true;
}

/** Merges that share a number are read apart, and each one's links within its own numbering. */
async function readAllStatements(services: Services, repository: Repository, candidates: Candidate[]) {
  const groupOf = ({ number, pull }: Candidate) => `${pull.numbering ?? 0} ${number - pull.number}`;
  const readers = new Map<string, (pull: PullRequest) => Statement>();
  for (const group of new Set(candidates.map(groupOf))) {
    const pulls = candidates.filter((candidate) => groupOf(candidate) === group).map(({ pull }) => pull);
    readers.set(group, await readStatements(services, repository, pulls));
  }
  return (candidate: Candidate): Statement => {
    const read = readers.get(groupOf(candidate));
    if (!read) throw new Error(`the statement of ${candidate.publicId} was not read`);
    return read(candidate.pull);
  };
}

async function blameShallow(git: Git, change: Change | Refusal): Promise<Change | Refusal> {
  const hasNoBase = 'reason' in change && change.reason === 'no-base';
  return hasNoBase && (await cutCommits(git)).size > 0 ? SHALLOW_CLONE : change;
}

/** A commit that git cannot read is the trouble of one candidate, and not of its page. */
function isolated(error: unknown): StageResult {
  const { reason, message } = faultOf(error);
  if (reason !== 'git-error' && reason !== 'internal-error') throw error;
  return { outcome: 'errored', reason, evidence: [message] };
}

function rejected({ reason, why }: Refusal, change?: Change): StageResult {
  return { outcome: 'rejected', reason, evidence: [why], change };
}

function checkBranch({ pull, named }: Candidate, { facts }: Repository): Refusal | undefined {
  if (pull.isCutShort) return SHALLOW_CLONE;
  if (!pull.baseBranch) return { reason: 'pr-not-found', why: `no pull request has the number ${pull.number}` };
  if (named || pull.baseBranch === facts?.defaultBranch) return undefined;
  return {
    reason: 'not-default-branch',
    why: `it was merged into ${pull.baseBranch}, and the default is ${facts?.defaultBranch ?? 'unknown'}`,
  };
}

function checkLinks(
  { named }: Candidate,
  { issues, deadLinks }: Statement,
  { settings }: Repository,
): Refusal | undefined {
  if (issues.length > 1 && settings.config.harvest.singleIssue) {
    return { reason: 'multiple-issues', why: `it closes ${abridged(issues.map(({ number }) => `#${number}`))}` };
  }
  if (issues.length > 0 || named) return undefined;
  const why =
    deadLinks.length > 0
      ? `it closes only ${abridged(deadLinks.map((number) => `#${number}`))}, and no issue has that number`
      : 'no link or closing keyword names an issue of this repository';
  return { reason: 'no-linked-issue', why };
}

async function changeOf(
  git: Git,
  repository: Repository,
  candidate: Candidate,
  { deadLinks: _deadLinks, ...statement }: Statement,
): Promise<Change | Refusal> {
  const span = await findSpan(git, candidate.pull, candidate.named);
  if (typeof span === 'string') return { reason: 'no-base', why: span };
  if (await lacksFiles(git, [span.baseCommit, span.resultCommit])) return PARTIAL_CLONE;
  const patches = await makePatches(git, span, repository.settings.config.harvest);
  if ('reason' in patches) return patches;

  const waived: [Flag, boolean][] = [
    ['waived-merged', span.method === 'unmerged'],
    ['waived-default-branch', candidate.pull.baseBranch !== repository.facts?.defaultBranch],
    ['waived-linked-issue', statement.issues.length === 0],
  ];
  const flags = [...waived.filter(([, applies]) => applies).map(([flag]) => flag), ...statement.flags];
  return { ...span, ...patches, ...statement, flags };
}

async function admit(
  { db }: Services,
  repository: Repository,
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
  const original = await findOriginal(db, candidate, change.fingerprint);
  if (original && !original.jumpedAhead) {
    return rejected({ reason: 'duplicate', why: `${original.publicId} makes the same change to the code` }, change);
  }
  const stated = withoutFix(change, { repo: repository.name, pull: candidate.pull });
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
