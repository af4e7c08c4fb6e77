import type { PullRequest } from '../../changes/pull-request.ts';

/** The pull request that a statement belongs to. */
export interface Origin {
  repo: string;
  pull: Pick<PullRequest, 'number' | 'mergeCommit' | 'headCommit'>;
}

const REFERENCE =
  /\[[^[\]\n]*\]\(https?:[^\s)]+\)|<?https?:\/\/[^\s<>)]*[^\s<>).,;:!?]>?|(?<![\w/])(?:[\w.-]+\/[\w.-]+)?#\d+\b|\b[\da-f]{7,40}\b/g;
const CHANGE_ADDRESS = /\/([\w.-]+)\/([\w.-]+)\/(pull|commits?|compare)\/([\w.:-]+)/;
/** A bare number may as well be that of the issue, or the end of a squashed commit's subject. */
const POINTS_TO_FIX =
  /\b(?:(?:fix(?:ed)?|(?:re)?solved|addressed|implemented) (?:is )?(?:in|by|with|via)|PR|pull request)\b/i;
const OFFERS_FIX = /\b(?:fix(?:e[sd])?|patch|solution|solves?)\b/i;
const BLAMES = /\b(?:introduc|regress|broke|break|caus|bisect|since|after|incomplete|previous|similar)/i;

/** The links, numbers and commit ids in a sentence that lead to the fix. */
export function linksToFix(sentence: string, { repo, pull }: Origin, resultCommit: string): string[] {
  const commits = [resultCommit, pull.mergeCommit, pull.headCommit];
  const isFixCommit = (id: string) => id.length >= 7 && commits.some((commit) => commit?.startsWith(id));
  const [ownOwner, ownName] = repo.toLowerCase().split('/');

  function leadsToFix(reference: string): boolean {
    if (reference === `#${pull.number}`) return POINTS_TO_FIX.test(sentence);
    if (reference.toLowerCase() === `${repo.toLowerCase()}#${pull.number}`) return true;
    if (reference.match(/\b[\da-f]{7,40}\b/g)?.some(isFixCommit)) return true;
    const [, owner, name, kind, id = ''] = CHANGE_ADDRESS.exec(reference.toLowerCase()) ?? [];
    if (name !== ownName) return false;
    if (kind === 'pull' && parseInt(id) === pull.number) return true;
    // The pull request's other commits, and its author's fork, are known only by what is said of them.
    const mayBeFix = kind !== 'pull' || owner !== ownOwner;
    const words = sentence.replace(REFERENCE, (each) => each.replace(/https?:\S+/, ''));
    return mayBeFix && OFFERS_FIX.test(words) && !BLAMES.test(words);
  }
  return (sentence.match(REFERENCE) ?? []).filter(leadsToFix);
}
