// Two tasks are the same if they share a key. A key says what they share, so a rejection can quote it.
import { KIND_FACTS, kindOfChange } from '../kinds.ts';
import { sha256 } from '../../util/hash.ts';
import { captures, unique } from '../../util/text.ts';
import type { MergeMethod } from '../changes/change.ts';
import { changedCode } from '../changes/changed-lines.ts';
import type { PullRequest } from '../changes/pull-request.ts';

/** As much as is known of a task. */
export interface Identity {
  repo: string;
  number: number;
  /** Where merges share a number, `number` is the one in its id. */
  pull?: Pick<PullRequest, 'number' | 'numbering' | 'isSuperseded'> & Partial<PullRequest>;
  method?: MergeMethod;
  issues?: readonly { number: number; title: string }[];
  statement?: string;
  fixPatch?: string | Buffer;
  testPatch?: string | Buffer;
}

export interface Exclusion {
  key: string;
  /** The file or collection that it came from, and the row. */
  source: string;
}

/** Below these sizes, unrelated issues share a title and unrelated repositories share a change. */
const LEAST_TITLE_WORDS = 4;
const LEAST_CHANGE_LENGTH = 100;

export function repositoryKey(repo: string): string {
  return `repository ${repo.toLowerCase()}`;
}

export function numberKey(kind: 'pull request' | 'pair' | 'issue', repo: string, number: number): string {
  return `${kind} ${repo.toLowerCase()}#${number}`;
}

export function keysOf({
  repo,
  number,
  pull,
  method,
  issues = [],
  statement = '',
  fixPatch = '',
  testPatch = '',
}: Identity): string[] {
  const name = repo.toLowerCase();
  // Published SWE-bench rows have no issue numbers, but their statements begin with the title.
  const titles = [...issues.map(({ title }) => title), statement.split('\n')[0] ?? '']
    .map((title) => title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [])
    .filter(({ length }) => length >= LEAST_TITLE_WORDS);
  // Tools differ on which side inline tests go, so the code of both patches together is a key too.
  const changes = [[fixPatch], [fixPatch, testPatch]].map(netChange).filter(Boolean);
  const numbers = pull && !pull.isSuperseded ? [number, pull.number] : [number];
  return unique([
    ...numbers.map((each) => numberKey(KIND_FACTS[kindOfChange(method)].unit, repo, each)),
    // The issues of an earlier numbering are not those that have their numbers today.
    ...(pull?.numbering ? [] : issues).map((issue) => numberKey('issue', repo, issue.number)),
    ...titles.map((words) => `issue title ${name}:${digest(words.join(' '))}`),
    ...changes.map((change) => `patch ${change.length < LEAST_CHANGE_LENGTH ? `${name}:` : ''}${digest(change)}`),
  ]);
}

/** A mention such as `Follow-up to #12`, but not of another repository's number. */
const MENTION = /(?<![\w/])#(\d{1,9})\b/g;

/** A change with no issue of its own is also kept out by what it says that it continues or reverts. */
export function relatedKeysOf({ repo, pull, issues = [] }: Identity): string[] {
  if (issues.length > 0 || !pull || pull.numbering) return [];
  return captures(`${pull.title ?? ''}\n${pull.body ?? ''}`, MENTION).flatMap((number) =>
    (['pull request', 'issue'] as const).map((kind) => numberKey(kind, repo, Number(number))),
  );
}

/** The added and removed lines of code, in no order. It is the same whichever program made the diff, renames or not. */
function netChange(patches: (string | Buffer)[]): string {
  const counts = new Map<string, number>();
  const count = (lines: string[], by: number) => {
    for (const line of lines.map((each) => each.replace(/\s+/g, ''))) counts.set(line, (counts.get(line) ?? 0) + by);
  };
  for (const { added, removed } of patches.flatMap((patch) => changedCode(patch.toString()))) {
    count(added, 1);
    count(removed, -1);
  }
  return [...counts]
    .flatMap(([line, net]) => (line && net ? [`${net} ${line}`] : []))
    .sort()
    .join('\n');
}

function digest(text: string): string {
  return sha256(text).slice(0, 24);
}

export function whyExcluded({ key, source }: Exclusion, { isRelated = false } = {}): string {
  if (isRelated) return `it is related to ${source}, through the ${key}`;
  return `${source} has the same ${key.replace(/^(issue title|patch) .*/, '$1')}`;
}
