import { z } from 'zod';
import { Bug } from '../synthetic/bug.ts';

/** A pull request as its source lists it, before any rule is applied. Times are ISO 8601 in UTC. */
export const PullRequest = z.object({
  number: z.number().int(),
  title: z.string(),
  body: z.string(),
  /** Null for a deleted account. */
  author: z.string().nullable(),
  url: z.string().nullable(),
  createdAt: z.string(),
  /** Null only for one that was asked for by number. */
  mergedAt: z.string().nullable(),
  baseBranch: z.string(),
  mergeCommit: z.string().nullable(),
  headCommit: z.string().nullable(),
  /** Set on a pair of commits, whose target stands as the merge commit. */
  currentCommit: z.string().optional(),
  /** Set on a synthetic bug. The commit that it breaks stands as the merge commit. */
  bug: Bug.optional(),
  /** In a folder, how often the numbers have started again since it was merged, as they do when a repository moves. */
  numbering: z.number().int().optional(),
  /** In a folder, its number stands for another pull request today. */
  isSuperseded: z.boolean().optional(),
  /** A shallow clone lacks the commits that it would take to tell which are its own. */
  isCutShort: z.boolean().optional(),
  /** Null where the source cannot tell. */
  commitCount: z.number().int().nullable(),
  commitMessages: z.array(z.string()),
  /** The issues of the same repository that GitHub itself links to it. */
  closingIssues: z.array(z.number().int()),
});
export type PullRequest = z.infer<typeof PullRequest>;

/** A pull request of which only the number is known. */
export function blankPull(number: number): PullRequest {
  const unknown = { author: null, url: null, mergedAt: null, mergeCommit: null, headCommit: null, commitCount: null };
  return {
    number,
    title: '',
    body: '',
    createdAt: '',
    baseBranch: '',
    commitMessages: [],
    closingIssues: [],
    ...unknown,
  };
}

export const LinkSource = z.enum(['github', 'title', 'body', 'commit']);
export type LinkSource = z.infer<typeof LinkSource>;

export interface Link {
  number: number;
  sources: LinkSource[];
}

/** An issue as it reads today, with the history needed to tell how it read before. */
export interface Issue {
  number: number;
  title: string;
  body: string;
  /** Each revision of the body, the original included; empty if never edited. A null body was erased. */
  revisions: { at: string; body: string | null }[];
  renames: { at: string; previousTitle: string }[];
}

/** An issue as it read when the pull request was opened. */
export const LinkedIssue = z.object({
  number: z.number().int(),
  title: z.string(),
  body: z.string(),
  sources: z.array(LinkSource),
});
export type LinkedIssue = z.infer<typeof LinkedIssue>;
