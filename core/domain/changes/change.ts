import type { Flag } from '../vocabulary.ts';
import type { LinkedIssue } from './pull-request.ts';

export type MergeMethod =
  | 'merge'
  | 'squash'
  | 'rebase'
  | 'fast-forward'
  | 'indirect'
  | 'unmerged'
  | 'imported'
  | 'span'
  | 'commit'
  | 'synthetic';
/** With no issue, a statement is made from a `description` and the failures, from the `failures` alone, or by the `writer`. */
export type StatementSource =
  'issue' | 'pull-request' | 'commit-message' | 'dataset' | 'history' | 'description' | 'failures' | 'writer';

/** What harvesting makes of a pull request. The base plus both patches is the tree of the result. */
export interface Change {
  baseCommit: string;
  resultCommit: string;
  method: MergeMethod;
  testPatch: Buffer;
  fixPatch: Buffer;
  testFiles: string[];
  fixFiles: string[];
  fingerprint: string;
  issues: LinkedIssue[];
  statement: string;
  /** The statement before the fix was taken out of it. No agent is given this. */
  originalStatement?: string | null;
  /** The statement before the user first edited it. */
  uneditedStatement?: string | null;
  statementSource: StatementSource;
  flags: Flag[];
}

/** The two commits between which a change lies. */
export type Span = Pick<Change, 'baseCommit' | 'resultCommit' | 'method'>;
