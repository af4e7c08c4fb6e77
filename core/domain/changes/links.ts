import { parseRepositoryName } from '../repositories/repository-names.ts';
import { proseOf } from '../tasks/prose.ts';
import type { Link, LinkSource, PullRequest } from './pull-request.ts';

const MAX_LINKS = 50;
/** GraphQL and Postgres both hold an issue number in 32 bits. */
const MAX_NUMBER = 2 ** 31 - 1;

const KEYWORD = /(?<![\p{L}\d_/])(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)(?![\p{L}\d_])/giu;
const NEGATION = /(?:\b(?:not|never|cannot|wont|doesnt|dont|no longer)|n['’]t) (?:(?:yet|\w+ly|quite|be) ){0,2}$/i;
const NAME = String.raw`[\w-]{1,39}/[\w.-]{1,100}`;
const REFERENCE = String.raw`(?:#|gh-|(?<name>${NAME})#|(?<url>(?:https?://)?[\w.:-]{1,100}/${NAME})/issues/)(?<number>[1-9]\d{0,9})(?![\p{L}\d_]|\.\d)(?:(?<=/\d+)/?(?:[?#][\w=&-]{0,100})?)?`;
const FIRST_REFERENCE = new RegExp(String.raw` ?:? ?(?:(?:the )?(?:issues?|bugs?) ?:? ?)?${REFERENCE}`, 'iuy');
const NEXT_REFERENCE = new RegExp(String.raw` ?[,&+/]? ?(?:and )?(?:issue )?${REFERENCE}`, 'iuy');
const MARKDOWN_LINK = /\[([^[\]\n]*)\]\(([^()[\s]+)(?: "[^"[\n]*")?\)/g;
const DECORATION = /[*[\]]|(?<![\w/])_+|(?<!_)_+(?![\w/#])/g;

/** The issues of `repositoryName` that a closing keyword in `text` names, in rising order. */
export function closedIssues(text: string, repositoryName: string): number[] {
  // Most texts stop here, and never reach the Markdown parser.
  if (!/clos|fix|resolv/i.test(text) || !/(?:#|gh-|\/issues\/)\d/i.test(text)) return [];

  const prose = proseOf(text)
    .replace(MARKDOWN_LINK, (_link, label: string, url: string) => meaningOfLink(label, url))
    .replace(DECORATION, '')
    .replace(/[^\S\r\n]+/g, ' ');
  const numbers = new Set<number>();
  for (const keyword of prose.matchAll(KEYWORD)) {
    if (NEGATION.test(prose.slice(Math.max(0, keyword.index - 50), keyword.index))) continue;
    for (const { name, number } of referencesAt(prose, keyword.index + keyword[0].length, repositoryName)) {
      if (name?.toLowerCase() === repositoryName.toLowerCase() && number <= MAX_NUMBER) numbers.add(number);
    }
  }
  return [...numbers].sort((a, b) => a - b);
}

/** Every issue that a pull request claims to close, with what made the claim. */
export function linksOf(pull: PullRequest, repositoryName: string): Link[] {
  const claims: { source: LinkSource; numbers: number[] }[] = [
    { source: 'github', numbers: pull.closingIssues },
    { source: 'title', numbers: closedIssues(pull.title, repositoryName) },
    { source: 'body', numbers: closedIssues(pull.body, repositoryName) },
    { source: 'commit', numbers: pull.commitMessages.flatMap((message) => closedIssues(message, repositoryName)) },
  ];
  const links = new Map<number, Link>();
  for (const { source, numbers } of claims) {
    for (const number of new Set(numbers)) {
      if (number !== pull.number)
        links.set(number, { number, sources: [...(links.get(number)?.sources ?? []), source] });
    }
  }
  // Cut before sorting, so that the most trusted sources keep their links.
  return [...links.values()].slice(0, MAX_LINKS).sort((a, b) => a.number - b.number);
}

/** A label such as `#12` may lead to another project's issue, so the address decides. */
function meaningOfLink(label: string, url: string): string {
  if (!/^https?:\/\//i.test(url)) return label;
  const leadsToIssue = /\/(?:issues|pull)\/\d/.test(url);
  if (/#\d/.test(label)) return label.replace(/(?<!\S)\S*?#\d+/, () => url);
  return leadsToIssue && label.search(KEYWORD) === -1 ? url : label;
}

function* referencesAt(prose: string, start: number, ownName: string) {
  let position = start;
  for (let pattern = FIRST_REFERENCE; ; pattern = NEXT_REFERENCE) {
    pattern.lastIndex = position;
    const found = pattern.exec(prose)?.groups;
    if (!found) return;
    position = pattern.lastIndex;
    yield { name: found.url ? parseRepositoryName(found.url) : (found.name ?? ownName), number: Number(found.number) };
  }
}
