// Takes the fix out of a statement: its diffs, its code, links to it, and the words that only introduce those.
import { KIND_FACTS, kindOfChange } from '../../kinds.ts';
import type { Change } from '../../changes/change.ts';
import { blocksOf, sentencesOf, type Block } from './blocks.ts';
import {
  codeLinesOf,
  fixLinesOf,
  inlineCodeOf,
  isAmong,
  isDiffOfFix,
  isPatchedSource,
  quotedIn,
  squeezed,
  type FixLines,
} from './fix-lines.ts';
import { linksToFix, type Origin } from './links.ts';

export interface HoldsFix {
  reason: 'statement-holds-fix';
  why: string;
}

type Fix = Pick<Change, 'fixPatch' | 'testPatch' | 'resultCommit'>;

interface Search {
  fix: FixLines;
  /** The lines that give the fix away even where nothing calls them a fix. */
  telling: string[];
  linksIn(sentence: string): string[];
}

const REMOVED = '[removed]';
const PROPOSES =
  /\b(?:fix(?:e[sd]|ing)?|patch|diff|solution|solve[sd]?|propos\w+|suggest\w*|replac\w+|chang(?:e|ing)|instead|should (?:be|read)|adding)\b/i;
const SHOWS = /\b(?:reproduc\w+|repro|examples?|expect\w*|actual|output|usage|steps|test case)\b/i;
/** Courtesies and offers of a patch, which say nothing of the problem. */
const ASIDE = /\b(?:thanks?|patch|diff|PR|pull request|happy to)\b/i;
const EMPTY_WORD =
  /^(?:\d+|an?|the|this|it|is|i|to|of|in|for|and|bug|issue|fix(?:e[sd])?|close[sd]?|resolve[sd]?|removed)$/i;
const LEAST_WORDS = 5;
/** So many lines are no coincidence, however large the fix. */
const MANY_LINES = 3;
const SHORTEST_FRAGMENT = 10;

/** The change with the fix taken out of its statement, or a refusal if the rest no longer states a problem. */
export function withoutFix(change: Change, origin: Origin): Change | HoldsFix {
  // Taskmill writes a pair's statement itself.
  if (!KIND_FACTS[kindOfChange(change.method)].hasStatement) return { ...change, originalStatement: null };
  const statement = textWithoutFix(change.statement, change, origin);
  if (statement === change.statement) return { ...change, originalStatement: null };
  if (tellingWords(statement) < LEAST_WORDS) {
    return { reason: 'statement-holds-fix', why: 'its statement holds the fix, and says too little without it' };
  }
  const flags: Change['flags'] = [...change.flags, 'fix-removed-from-statement'];
  return { ...change, statement, originalStatement: change.statement, flags };
}

/** For a text whose first line is its title. */
export function textWithoutFix(text: string, change: Fix, origin?: Origin): string {
  const fix = fixLinesOf(change);
  const own = fix.logic.filter((line) => !fix.tests.includes(line));
  const quoted = quotedIn(text, own);
  const isMuch = quoted.length >= MANY_LINES || 2 * quoted.join('').length >= own.join('').length;
  const search: Search = {
    fix,
    telling: isMuch ? quoted : [],
    linksIn: (sentence) => (origin ? linksToFix(sentence, origin, change.resultCommit) : []),
  };
  const [title = '', ...rest] = text.split(/(?<=\n)/);
  const body = rest.join('');
  const kept = bodyWithoutFix(blocksOf(body), search);
  return blotted(title, giveawaysIn(title, search)) + (kept === body ? body : kept.replace(/\s*$/, '\n'));
}

function bodyWithoutFix(blocks: Block[], search: Search): string {
  const kept: Block[] = [];
  let hasCut = false;
  // A heading is removed when everything under it has been.
  const dropEmptyHeading = () => hasCut && kept.at(-1)?.kind === 'heading' && kept.pop();
  for (const [index, block] of blocks.entries()) {
    if (block.kind === 'heading') {
      dropEmptyHeading();
      hasCut = false;
    }
    const before = blocks[index - 1];
    const lead = before && before.kind !== 'code' ? (sentencesOf(before.text).at(-1) ?? '') : '';
    const isFix = isFixBlock(block, lead, search);
    const text = isFix ? '' : partsKept(block, lead, search);
    hasCut ||= text !== block.text;
    const last = kept.at(-1);
    if (isFix && last?.kind === 'prose' && last.text.endsWith(lead) && onlyIntroduces(lead)) {
      last.text = asBlock(last.text.slice(0, -lead.length));
      if (!last.text) kept.pop();
    }
    if (text) kept.push({ ...block, text });
  }
  dropEmptyHeading();
  return kept.map(({ text }) => text).join('');
}

function isFixBlock({ kind, text }: Block, lead: string, { fix, telling }: Search): boolean {
  if (isDiffOfFix(text, fix)) return true;
  const lines = codeLinesOf(text);
  const quoted = quotedIn(text, telling);
  const isMostlyFix =
    2 * lines.filter((line) => fix.nearby.has(line) || (kind === 'code' && isAmong(line, quoted))).length >
    lines.length;
  if (kind === 'code' && isMostlyFix && !SHOWS.test(lead) && isPatchedSource(lines, fix)) return true;
  const isOffered = kind === 'code' && PROPOSES.test(lead) && !SHOWS.test(lead);
  if (!isOffered) return isMostlyFix && quoted.length > 0;
  return quotedIn(text, isMostlyFix ? fix.logic : fix.logic.filter((line) => !fix.tests.includes(line))).length > 0;
}

function partsKept({ kind, text }: Block, lead: string, search: Search): string {
  if (kind === 'code') {
    // An example may share a line or two with the fix, and is of no use without them.
    const quoted = quotedIn(text, search.telling);
    const isExample = SHOWS.test(lead) && quoted.length < MANY_LINES;
    const blot = (line: string) =>
      !isExample && isAmong(line, quoted) ? line.replace(/\S.*/, REMOVED) : blotted(line, search.linksIn(line));
    return text.replace(/.+/g, blot);
  }
  const sentences = sentencesOf(text).map((sentence) => sentenceKept(sentence, search));
  const broken = quotedIn(sentences.join(''), search.telling);
  const rest = sentences.filter((sentence) => !isAmong(sentence, broken)).join('');
  return rest === text ? text : asBlock(rest);
}

/** A sentence may state the problem before it turns to the fix. */
function sentenceKept(sentence: string, search: Search): string {
  const giveaways = giveawaysIn(sentence, search);
  if (giveaways.length === 0) return sentence;
  const rest = blotted(sentence, giveaways);
  if (!PROPOSES.test(rest) && tellingWords(rest) >= 2 * LEAST_WORDS) return rest;
  const opening = /^(.+?)[,;] /s.exec(rest.slice(0, rest.indexOf(REMOVED)))?.[1] ?? '';
  const statesProblem = !PROPOSES.test(opening) && tellingWords(opening) >= LEAST_WORDS;
  return statesProblem ? `${opening}.${/\s*$/.exec(sentence)?.[0] ?? ''}` : '';
}

function giveawaysIn(sentence: string, search: Search): string[] {
  const { fix, telling } = search;
  const isOffered = PROPOSES.test(sentence) && !SHOWS.test(sentence);
  const code = inlineCodeOf(sentence).filter(
    (each) => quotedIn(each, telling).length > 0 || (isOffered && isPartOfFix(squeezed(each.slice(1, -1)), fix)),
  );
  const found = [...code, ...search.linksIn(sentence)];
  return quotedIn(blotted(sentence, found), telling).length > 0 ? [sentence.trim()] : found;
}

/** An expression that only the fix has. A name or a call with no operator may be what is wanted. */
function isPartOfFix(code: string, { logic, removed, tests }: FixLines): boolean {
  if (tests.includes(code) || [...removed].some((line) => line.includes(code))) return false;
  const isExpression = code.length >= SHORTEST_FRAGMENT && /[=!<>]=|&&|\|\||\?[?.]|\)\./.test(code);
  return logic.some((line) => (isExpression ? line.includes(code) : line === code));
}

function onlyIntroduces(sentence: string): boolean {
  const isShort = tellingWords(sentence) < 2 * LEAST_WORDS;
  const pointsOn = /:\W*$|\b(?:following|below|this|here)\b/i.test(sentence);
  return PROPOSES.test(sentence) ? isShort || pointsOn : pointsOn && tellingWords(sentence) < LEAST_WORDS;
}

function blotted(text: string, parts: readonly string[]): string {
  return parts.reduce((rest, part) => rest.replaceAll(part, REMOVED), text);
}

function asBlock(text: string): string {
  return text.trim() && `${text.trimEnd()}\n\n`;
}

/** The words that may say something of a problem. */
export function tellingWords(statement: string): number {
  const [title = '', ...body] = statement.replace(/<!--[^]*?-->|https?:\S+/g, '').split('\n');
  const said = blocksOf(body.join('\n')).flatMap(({ kind, text }) => (kind === 'heading' ? [] : sentencesOf(text)));
  const text = [title, ...said.filter((sentence) => !ASIDE.test(sentence))].join(' ');
  const words = [...new Intl.Segmenter('en', { granularity: 'word' }).segment(text.slice(0, 2000))];
  return words.filter(({ isWordLike, segment }) => isWordLike && !EMPTY_WORD.test(segment)).length;
}
