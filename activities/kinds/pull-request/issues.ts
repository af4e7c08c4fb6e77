import { resolveCommits } from '../../../clients/git/commits.ts';
import type { Change } from '../../../core/domain/changes/change.ts';
import { linksOf } from '../../../core/domain/changes/links.ts';
import type { Issue, Link, LinkedIssue, PullRequest } from '../../../core/domain/changes/pull-request.ts';
import { issueAsOf, statementOf } from '../../../core/domain/tasks/statement.ts';
import type { Flag } from '../../../core/domain/vocabulary.ts';
import { currentName, pullNumbersAmong, type Repository } from '../../../prisma/store/repositories.ts';
import type { Services } from '../../services.ts';

export interface Statement extends Pick<Change, 'issues' | 'statement' | 'statementSource' | 'flags'> {
  /** Closing references that name a pull request, or nothing. */
  deadLinks: number[];
}

/** Looks up, in one go, what these pull requests close. The function returned gives each one's statement. */
export async function readStatements(services: Services, repository: Repository, pulls: readonly PullRequest[]) {
  const name = currentName(repository);
  const { folder } = repository;
  // A folder's titles and bodies are only its commit messages over again.
  const linksIn = (pull: PullRequest) => linksOf(folder ? { ...pull, title: '', body: '' } : pull, name);
  const links = new Map(pulls.map((pull) => [pull.number, linksIn(pull)]));
  const numbers = [...new Set([...links.values()].flat().map(({ number }) => number))];

  if (folder) {
    const numbering = pulls[0]?.numbering;
    const earlier = numbering && new Set(await pullNumbersAmong(services.db, repository.id, numbers, numbering));
    const knownPulls = earlier || (await pullNumbersInFolder(services, repository, numbers));
    return (pull: PullRequest) => fromCommits(pull, links.get(pull.number) ?? [], knownPulls);
  }
  const issues = numbers.length > 0 ? await services.github.getIssues(name, numbers) : [];
  return (pull: PullRequest) => fromIssues(pull, links.get(pull.number) ?? [], issues);
}

async function pullNumbersInFolder({ db, mirrors }: Services, repository: Repository, numbers: number[]) {
  const git = await mirrors.having(repository, { commits: [], pulls: [] });
  const refOf = (number: number) => `refs/pull/${number}/head`;
  const heads = await resolveCommits(git, numbers.map(refOf));
  return new Set([
    ...numbers.filter((number) => heads.has(refOf(number))),
    ...(await pullNumbersAmong(db, repository.id, numbers)),
  ]);
}

function fromCommits({ title, body }: PullRequest, links: Link[], knownPulls: Set<number>): Statement {
  return {
    issues: links.filter(({ number }) => !knownPulls.has(number)).map((link) => ({ ...link, title, body })),
    statement: statementOf([{ title, body }]),
    statementSource: 'commit-message',
    flags: [],
    deadLinks: links.map(({ number }) => number).filter((number) => knownPulls.has(number)),
  };
}

function fromIssues(pull: PullRequest, links: Link[], found: Issue[]): Statement {
  const issues: LinkedIssue[] = [];
  const deadLinks: number[] = [];
  const flags = new Set<Flag>();
  for (const link of links) {
    const issue = found.find(({ number }) => number === link.number);
    if (!issue) {
      deadLinks.push(link.number);
      continue;
    }
    const { title, body, erased } = issueAsOf(issue, pull.createdAt);
    issues.push({ ...link, title, body });
    if (erased) flags.add('statement-revision-erased');
  }
  const statementSource = issues.length > 0 ? 'issue' : 'pull-request';
  return {
    issues,
    statement: statementOf(issues.length > 0 ? issues : [pull]),
    statementSource,
    flags: [...flags],
    deadLinks,
  };
}
