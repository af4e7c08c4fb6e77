import { connection, type PageArguments, typedError } from './connections.ts';
import { findRepository, type PullData, type RepositoryData, timestamp, withDefaults } from './data.ts';
import { readHead } from './git.ts';
import { issueNode, pullNode, timesOf } from './threads.ts';

const DEFAULT_FILES = ['README.md', '.github/workflows/ci.yml'];

const notAllowed = (owner: string) =>
  `Although you appear to have the correct authorization credentials, the \`${owner}\` organization has an IP allow list enabled, and your IP address is not permitted to access this resource.`;

interface PullsArguments extends PageArguments {
  states?: string[];
  orderBy?: { field: string; direction: 'ASC' | 'DESC' };
}

/** The root of the object graph that queries run over. */
export function queryRoot(repositories: RepositoryData[], origin: string, remaining: number) {
  return {
    rateLimit: { cost: 1, limit: 5000, remaining },
    viewer: { login: 'tester' },
    repository: ({ owner, name }: { owner: string; name: string }) => {
      const found = findRepository(repositories, `${owner}/${name}`);
      if (!found) throw typedError('NOT_FOUND', `Could not resolve to a Repository with the name '${owner}/${name}'.`);
      if (found.blocked) throw typedError('FORBIDDEN', 'Repository access blocked');
      if (found.hasIpAllowList) throw typedError('FORBIDDEN', notAllowed(owner));
      return repositoryNode(withDefaults(found, repositories.indexOf(found)), origin);
    },
  };
}

async function repositoryNode(repository: ReturnType<typeof withDefaults>, origin: string) {
  const head =
    repository.folder === undefined ? undefined : await readHead(repository.folder, repository.defaultBranch);
  const isEmpty = repository.empty ?? head === null;
  const defaultBranch = repository.defaultBranch ?? head?.branch ?? 'main';
  const committedDate = timestamp(repository.lastCommitAt ?? head?.date ?? Date.now());
  const url = `${origin}/${repository.name}`;
  const { pulls = [], issues = [] } = repository;
  // Only what a query asks for is made into a node, as a repository may have tens of thousands.
  const toNode = (pull: PullData) => pullNode(pull, { name: repository.name, url, defaultBranch });
  const pullNumbered = (number: number) => pulls.filter((pull) => pull.number === number).map(toNode)[0];
  const issueNumbered = (number: number) => issues.filter((issue) => issue.number === number).map(issueNode)[0];
  return {
    nameWithOwner: repository.name,
    databaseId: repository.id,
    url,
    stargazerCount: repository.stars,
    isArchived: repository.archived ?? false,
    isFork: repository.fork ?? false,
    isDisabled: repository.disabled ?? false,
    isEmpty,
    createdAt: timestamp(repository.createdAt),
    primaryLanguage: repository.language === null ? null : { name: repository.language },
    licenseInfo: repository.license === null ? null : { spdxId: repository.license },
    defaultBranchRef: isEmpty ? null : { name: defaultBranch, target: { __typename: 'Commit', committedDate } },
    object: ({ expression = '', oid }: { expression?: string; oid?: string }) => {
      if (oid) {
        const own = pulls.filter(({ mergeCommit, rebased = [] }) => [mergeCommit, ...rebased].includes(oid));
        return {
          __typename: 'Commit',
          oid,
          associatedPullRequests: (page: PageArguments) => connection(own.map(toNode), page),
        };
      }
      const [revision, folder = ''] = expression.split(':');
      if (isEmpty || (revision !== 'HEAD' && revision !== defaultBranch)) return null;
      return treeAt(repository.files ?? head?.files ?? DEFAULT_FILES, folder);
    },
    pullRequests: ({ states, orderBy, ...page }: PullsArguments) => {
      const sign = orderBy?.direction === 'DESC' ? -1 : 1;
      const field = orderBy?.field === 'UPDATED_AT' ? 'updatedAt' : 'createdAt';
      const wanted = pulls.filter(({ state = 'merged' }) => states?.includes(state.toUpperCase()) ?? true);
      const found = connection(wanted, page, (pull) => [sign * timesOf(pull)[field], sign * pull.number]);
      return {
        ...found,
        nodes: found.nodes.map(toNode),
        edges: found.edges.map((edge) => ({ ...edge, node: toNode(edge.node) })),
      };
    },
    pullRequest: byNumber(pullNumbered, 'a PullRequest'),
    issue: byNumber(issueNumbered, 'an Issue'),
    issueOrPullRequest: byNumber((number) => pullNumbered(number) ?? issueNumbered(number), 'an issue or pull request'),
  };
}

function byNumber(find: (number: number) => object | undefined, noun: string) {
  return ({ number }: { number: number }) => {
    const found = find(number);
    if (!found) throw typedError('NOT_FOUND', `Could not resolve to ${noun} with the number of ${String(number)}.`);
    return found;
  };
}

function treeAt(files: string[], folder: string) {
  if (files.includes(folder)) return { __typename: 'Blob' };
  const prefix = folder && `${folder}/`;
  const entries = new Map<string, { name: string; path: string; type: string }>();
  for (const file of files.filter((each) => each.startsWith(prefix))) {
    const [name = '', ...deeper] = file.slice(prefix.length).split('/');
    entries.set(name, { name, path: prefix + name, type: deeper.length > 0 ? 'tree' : 'blob' });
  }
  return entries.size > 0 ? { __typename: 'Tree', entries: [...entries.values()] } : null;
}
