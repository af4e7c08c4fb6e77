// Tells a candidate's origin, and whether the collection's sources take it.
import { isAmongSources, ORIGINS } from '../../../core/domain/origins.ts';
import { abridged } from '../../../core/util/text.ts';
import { saveOrigin, type Candidate } from '../../../prisma/store/candidates.ts';
import { currentName, type Repository } from '../../../prisma/store/repositories.ts';
import type { Refusal, RepositoryContext } from '../kind.ts';
import type { Statement } from './issues.ts';

/** A link may lead to no issue, so the origin that a pull request was listed under is only a guess. */
export async function settleOrigins(
  { db }: RepositoryContext,
  candidates: Candidate[],
  statementOf: (candidate: Candidate) => Statement,
): Promise<Candidate[]> {
  const settled = candidates.map((candidate): Candidate => {
    if (candidate.origin === 'commit') return candidate;
    return { ...candidate, origin: statementOf(candidate).issues.length > 0 ? 'issue' : 'pull' };
  });
  for (const origin of ['issue', 'pull'] as const) {
    const ids = settled
      .filter((each, i) => each.origin === origin && candidates[i]?.origin !== origin)
      .map(({ id }) => id);
    if (ids.length > 0) await saveOrigin(db, ids, origin);
  }
  return settled;
}

/** GitHub names only the last commit of a rebase as its merge, so it is asked about each of the others. */
export function findPullsOfCommits({ github, repository }: RepositoryContext, candidates: Candidate[]) {
  const commits = candidates.flatMap(({ origin, pull }) => (origin === 'commit' && pull.mergeCommit) || []);
  return repository.folder || commits.length === 0
    ? Promise.resolve(new Map<string, number>())
    : github.findPullsOfCommits(currentName(repository), commits);
}

export function checkPlainCommit(
  { origin, pull }: Candidate,
  pullOf: ReadonlyMap<string, number>,
): Refusal | undefined {
  const number = origin === 'commit' ? pullOf.get(pull.mergeCommit ?? '') : undefined;
  return number === undefined ? undefined : { reason: 'in-pull-request', why: `#${number} brought it in` };
}

export function checkSource(
  { named, origin }: Candidate,
  { issues, deadLinks }: Statement,
  { settings }: Repository,
): Refusal | undefined {
  if (issues.length > 1 && settings.config.harvest.singleIssue) {
    return { reason: 'multiple-issues', why: `it closes ${abridged(issues.map(({ number }) => `#${number}`))}` };
  }
  if (named || isAmongSources(origin, settings.sources)) return undefined;
  if (origin !== 'pull') {
    return {
      reason: 'source-not-chosen',
      why: `it is ${ORIGINS[origin]}, and the sources are ${settings.sources.join()}`,
    };
  }
  const why =
    deadLinks.length > 0
      ? `it closes only ${abridged(deadLinks.map((number) => `#${number}`))}, and no issue has that number`
      : 'no link or closing keyword names an issue of this repository';
  return { reason: 'no-linked-issue', why };
}
