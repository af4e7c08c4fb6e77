// Two tasks are the same if they share a key. A key says what they share, so a rejection can quote it.
import { KIND_FACTS, kindOfChange, restoresOriginal, type Kind, type KindFacts } from '../kinds.ts';
import { tellingLines } from '../../image/copies.ts';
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
const MAX_LINE_KEYS = 500;

export function repositoryKey(repo: string): string {
  return `repository ${repo.toLowerCase()}`;
}

export function numberKey(kind: KindFacts['unit'] | 'issue', repo: string, number: number): string {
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
  // A synthetic bug's title is the same as every other's.
  const titles = [
    ...issues.map(({ title }) => title),
    restoresOriginal({ method }) ? '' : (statement.split('\n')[0] ?? ''),
  ]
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

/** What a collection of this kind stores to keep a task out. */
export function exclusionKeysOf(identity: Identity, kind: Kind): string[] {
  return [...keysOf(identity), ...(KIND_FACTS[kind].restoresOriginal ? lineKeysOf(identity) : [])];
}

/** To undo a synthetic bug in a line that another task's fix wrote is to write a part of that fix. */
function lineKeysOf({ repo, fixPatch = '' }: Identity): string[] {
  const lines = changedCode(fixPatch.toString()).flatMap(({ added }) => [...tellingLines(added.join('\n'))]);
  return unique(lines.slice(0, MAX_LINE_KEYS).map((line) => `line ${repo.toLowerCase()}:${digest(line)}`));
}

/** A mention such as `Follow-up to #12`, but not of another repository's number. */
const MENTION = /(?<![\w/])#(\d{1,9})\b/g;

/** A change with no issue of its own is also kept out by what it says that it continues or reverts. */
export function relatedKeysOf(identity: Identity): string[] {
  const { repo, pull, issues = [] } = identity;
  if (restoresOriginal(identity)) return lineKeysOf(identity);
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
  if (isRelated)
    return `it is related to ${source}, through ${key.startsWith('line ') ? 'a line of its fix' : `the ${key}`}`;
  return `${source} has the same ${key.replace(/^(issue title|patch) .*/, '$1')}`;
}
