import { changedPaths } from '../../../clients/git/diff.ts';
import type { Git } from '../../../clients/git/git.ts';
import { lacksNeededFiles, PARTIAL_CLONE } from '../../../clients/git/incomplete.ts';
import { whyGone } from '../../../clients/github/failures.ts';
import type { Change } from '../../../core/domain/changes/change.ts';
import type { PullRequest } from '../../../core/domain/changes/pull-request.ts';
import { messageOf } from '../../../core/domain/errors.ts';
import { isAmongSources } from '../../../core/domain/origins.ts';
import type { Flag } from '../../../core/domain/vocabulary.ts';
import type { Candidate } from '../../../prisma/store/candidates.ts';
import { claimedBases, getClaim } from '../../../prisma/store/claims.ts';
import type { Repository } from '../../../prisma/store/repositories.ts';
import type { Services } from '../../services.ts';
import { makePatches } from '../../stages/harvest/patches.ts';
import type { Refusal, Refused, RepositoryContext, ToRead } from '../kind.ts';
import { findCommitSpan, findSpan } from './base.ts';
import { checkBranch, readIsOnDefault } from './branch.ts';
import { importChange } from './imported.ts';
import { readStatements, type Statement } from './issues.ts';
import { checkPlainCommit, checkSource, findPullsOfCommits, settleOrigins } from './sources.ts';

export async function* harvestPulls(ctx: RepositoryContext, page: Candidate[]): AsyncIterable<Refused | ToRead> {
  const { db, repository } = ctx;
  // A row of another tool's dataset brings its own base and patches.
  const bases = await claimedBases(
    db,
    repository.id,
    page.map(({ number }) => number),
  );
  yield {
    candidates: page.filter(({ number }) => bases.has(number)),
    commits: [...bases.values()],
    changeOf: async (git, { number }) =>
      importChange(git, await getClaim(db, repository.id, number), repository.settings.config.harvest),
  };

  const listed = page.filter(({ number }) => !bases.has(number));
  const isOnDefault = await readIsOnDefault(ctx, listed);
  const defaultBranch = repository.facts?.defaultBranch;
  const onBranch = applyRule(listed, (candidate) => checkBranch(candidate, isOnDefault(candidate), defaultBranch));
  yield onBranch;

  let statementOf: (candidate: Candidate) => Statement;
  let pullOf: Map<string, number>;
  try {
    pullOf = await findPullsOfCommits(ctx, onBranch.passed);
    statementOf = await readAllStatements(ctx, repository, onBranch.passed);
  } catch (error) {
    if (!whyGone(error)) throw error;
    yield applyRule(onBranch.passed, () => ({ reason: 'repo-gone', why: messageOf(error) }));
    return;
  }
  const withOrigins = await settleOrigins(ctx, onBranch.passed, statementOf);
  const wanted = applyRule(
    withOrigins,
    (candidate) => checkPlainCommit(candidate, pullOf) ?? checkSource(candidate, statementOf(candidate), repository),
  );
  yield wanted;
  yield {
    candidates: wanted.passed,
    commits: wanted.passed.flatMap(({ pull }) => [pull.mergeCommit, pull.headCommit]).filter((id) => id !== null),
    changeOf: (git, candidate) => changeOf(git, repository, candidate, statementOf(candidate), isOnDefault(candidate)),
  };
}

function applyRule(candidates: Candidate[], rule: (candidate: Candidate) => Refusal | undefined) {
  const judged = candidates.map((candidate) => ({ candidate, refusal: rule(candidate) }));
  return {
    refused: judged.flatMap(({ candidate, refusal }) => (refusal ? [{ candidate, ...refusal }] : [])),
    passed: judged.flatMap(({ candidate, refusal }) => (refusal ? [] : candidate)),
  };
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

async function changeOf(
  git: Git,
  repository: Repository,
  candidate: Candidate,
  { deadLinks: _deadLinks, ...statement }: Statement,
  isOnDefault: boolean,
): Promise<Change | Refusal> {
  const { pull, named, origin } = candidate;
  const span = await (origin === 'commit' ? findCommitSpan(git, pull) : findSpan(git, pull, named));
  if ('reason' in span) return span;
  const commits = [span.baseCommit, span.resultCommit] as const;
  if (await lacksNeededFiles(git, commits, () => changedPaths(git, ...commits))) return PARTIAL_CLONE;
  const patches = await makePatches(git, span, repository.settings.config.harvest);
  if ('reason' in patches) return patches;

  const flags: Flag[] = [];
  if (span.method === 'unmerged') flags.push('waived-merged');
  if (!isOnDefault) flags.push('waived-default-branch');
  const hasNoIssue = statement.issues.length === 0;
  const isWaived = hasNoIssue && !isAmongSources(origin, repository.settings.sources);
  if (isWaived) flags.push('waived-linked-issue');
  flags.push(...statement.flags);
  const statementSource = hasNoIssue && !isWaived ? 'description' : statement.statementSource;
  return { ...span, ...patches, ...statement, statementSource, flags };
}
