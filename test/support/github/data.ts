/** Times are ISO 8601. Every test may change this data while the stand-in runs. */
export interface RepositoryData {
  /** `owner/name`. */
  name: string;
  /** Names that redirect to it. */
  formerNames?: string[];
  /** Default: from its place in the list. */
  id?: number;
  /** Default: TypeScript. */
  language?: string | null;
  /** Default: 1,000. */
  stars?: number;
  /** Default: the start of 2015. */
  createdAt?: string;
  /** Default: the folder's newest commit, or now. */
  lastCommitAt?: string;
  /** Git needs the token to read it. */
  isPrivate?: boolean;
  archived?: boolean;
  fork?: boolean;
  disabled?: boolean;
  /** Taken down for legal reasons. */
  blocked?: boolean;
  /** Its organisation lets tokens in only from other addresses. */
  hasIpAllowList?: boolean;
  empty?: boolean;
  /** Default: MIT. */
  license?: string | null;
  /** A git folder, which gives the default branch and the files, and is served over HTTP. It is never written to. */
  folder?: string;
  /** Default: the folder's current branch, or main. */
  defaultBranch?: string;
  /** Default: the folder's files, or a README and one workflow. */
  files?: string[];
  pulls?: PullData[];
  issues?: IssueData[];
}

export interface PullData {
  number: number;
  title?: string;
  body?: string;
  /** Default: merged. */
  state?: 'merged' | 'open' | 'closed';
  baseBranch?: string;
  mergeCommit?: string | null;
  /** Also served as `refs/pull/N/head`, if the folder has the commit. */
  headCommit?: string;
  /** Commit messages, oldest first. Default: the title. */
  commits?: string[];
  /** The commits of a rebase before its last, which is the merge commit. */
  rebased?: string[];
  /** GitHub's own links, which are not derived from the text. `owner/name#N` is an issue elsewhere. */
  closingIssues?: (number | `${string}#${number}`)[];
  /** Default: half an hour before the merge, or `number` hours into 2024. */
  createdAt?: string;
  /** Default: half an hour after it was opened. */
  mergedAt?: string;
  /** Default: when it was merged. */
  updatedAt?: string;
  author?: string | null;
}

export interface IssueData {
  number: number;
  /** The first title; `renames` come after it. */
  title?: string;
  /** The first body; `edits` come after it. */
  body?: string;
  /** Default: the start of 2015. */
  createdAt?: string;
  /** Oldest first. */
  edits?: { at: string; body: string; erased?: boolean }[];
  /** Oldest first. */
  renames?: { at: string; title: string }[];
  /** The first body was erased from the history, or is older than the history. */
  original?: 'erased' | 'unrecorded';
}

export const LONG_AGO = '2015-01-01T00:00:00Z';

export function findRepository(repositories: RepositoryData[], name: string): RepositoryData | undefined {
  const isWanted = (each: string) => each.toLowerCase() === name.toLowerCase();
  return (
    repositories.find((each) => isWanted(each.name)) ?? repositories.find((each) => each.formerNames?.some(isWanted))
  );
}

export function withDefaults(repository: RepositoryData, index: number) {
  return {
    ...repository,
    id: repository.id ?? index + 1,
    language: repository.language === undefined ? 'TypeScript' : repository.language,
    stars: repository.stars ?? 1000,
    createdAt: repository.createdAt ?? LONG_AGO,
    license: repository.license === undefined ? 'MIT' : repository.license,
  };
}

/** GitHub's times have no milliseconds. */
export function timestamp(time: string | number): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, 'Z');
}
