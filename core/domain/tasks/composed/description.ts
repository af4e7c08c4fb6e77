// Keeps what a pull request's or commit's description says is wrong or wanted, and drops the rest.
import { blocksOf, sentencesOf, type Block } from '../giveaways/blocks.ts';

const COMMENT = /<!--[^]*?(?:-->|$)/g;
const CHECKLIST_ITEM = /^[ \t]*(?:[-*+]|\d+\.)[ \t]+\[[ xX]?\].*(?:\n|$)/gm;
/** Git's trailers, a squash's rules, and what tools sign with. */
const TRAILER =
  /^[ \t]*(?:(?:[\w-]+-(?:by|id|on|to)|refs?|date|PiperOrigin-\w+|Differential Revision):.*|[-_=*]{3,}|\W*Generated (?:with|by) .*|\(cherry picked from .*|This reverts commit .*|Merge (?:remote-tracking )?branch .*)[ \t]*(?:\n|$)/gim;
/** The parts of a template that are about the pull request, and not about the problem. */
const PROCESS_HEADING =
  /\b(?:check ?list|types? of|kind of|test(?:s|ing|ed)?|verif\w+|validation|screenshots?|review\w*|related|licen[cs]e|contribut\w+|changelog|release notes?|documentation|impact|risks?|other information|to ?do)\b/i;
const METHOD_HEADING =
  /\b(?:how (?:did|does|is|was|it)|implementation|solution|approach|modifications|(?:the|proposed) fix|changes made|what (?:was |has )?changed)\b|^\W*(?:how|fix|changes)\W*$/i;
const PROBLEM_HEADING = /\b(?:reproduc\w+|problem|expected|current|actual|why|motivation)\b/i;

const BULLET = /^\s*(?:[-*+]|\d+\.)\s+/;
/** As in `fix(parser): `. */
const COMMIT_TYPE = /^\w+(?:\([^)]*\))?!?: /;
const HOUSEKEEPING =
  /^(?:(?:I |we )?(?:also )?(?:add|updat|fix|improv|bump|regenerat|appl|address|clean|remov|run|ran|includ|extend|adjust|more|make|made)\w*\b(?: [\w.()'`-]+){0,4}? (?:\w*tests?|test ?cases?|specs?|docs?|documentation|docstrings?|readme|changelog|lint\w*|typos?|formatting|comments?|coverage|review|feedback|suggestions?|CI|version|whitespace|style|pre-commit)\b|wip\b|nit\b|oops|lint\b|clean ?up|(?:go|cargo |rust)?fmt\b|\[pre-commit|(?:all )?(?:\w+ )?tests? (?:pass|added|still)|for more information, see)/i;
const HOUSEKEEPING_TYPE = /^(?:tests?|docs?|chore|ci|style|build|refactor)(?:\([^)]*\))?: /i;
const COURTESY =
  /\b(?:thanks?|thank you|let me know|feel free|happy to|please (?:review|merge|take)|PTAL|WDYT)\b|^\/?cc\b|^hi\b/i;
const ONLY_REFERENCES =
  /^(?:\W|\b(?:see|also|fix\w*|close\w*|resolve\w*|refs?|related|to|part|of|issue|and)\b|\d|https?:\S+)*$/i;
/** These open an account of the edit. */
const METHOD =
  /^(?:(?:so |instead,? |now,? |this (?:PR|patch|commit|change|pull request) |(?:I|we)(?:'ve| have)? )*(?:now |also |just |simply )?(?:us(?:e[sd]?|ing)|replac|refactor|mov(?:e|ing)|extract|switch|wrap|swap|inlin|rewr[io]t|reorder|simplif|introduc)\w*\b|(?:the|my|this|a simple) (?:fix|solution|trick|implementation)\b|(?:to )?fix(?:ed)? (?:this|it|that)\b|(?:this is |it is )?(?:fixed|solved|done|achieved|implemented) by\b|(?:fix|solution):)/i;
const METHOD_CLAUSE = /,? by (?:\w+ly |not )?[a-z]{2,}ing\b[^]*?(?=[.!]?\s*$)/;

/** In a short sentence these are what it is about, as in the list of commits that a squash leaves. */
const CHORE =
  /\b(?:tests?|testing|assertions?|lint\w*|clean ?up|typos?|readme|changelog|docs?|benchmarks?)\b|^(?:fixup|squash)!/i;
const SHORT_SENTENCE = 8;
const LEAST_WORDS = 3;

const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** A text whose first line is its title. */
export function problemIn(text: string): string {
  const [title = '', ...rest] = text.replace(/\r\n/g, '\n').split('\n');
  const body = rest.join('\n').replace(COMMENT, '').replace(CHECKLIST_ITEM, '').replace(TRAILER, '');
  const inTitle = new Set(wordsOf(title));
  const kept = withoutEmptySections(inProblemSections(blocksOf(body)).map((block) => withoutAsides(block, inTitle)));
  return `${title.replace(METHOD_CLAUSE, '').trim()}\n${kept.trim()}`.trimEnd() + '\n';
}

function inProblemSections(blocks: Block[]): Block[] {
  let isWanted = true;
  return blocks.filter(({ kind, text }) => {
    if (kind === 'heading')
      isWanted = PROBLEM_HEADING.test(text) || !(PROCESS_HEADING.test(text) || METHOD_HEADING.test(text));
    return isWanted;
  });
}

function isAside(sentence: string, inTitle: ReadonlySet<string>, isAlone: boolean): boolean {
  const said = sentence.replace(BULLET, '').trim();
  const plain = said.replace(COMMIT_TYPE, '');
  if (HOUSEKEEPING_TYPE.test(said)) return true;
  if ([HOUSEKEEPING, COURTESY, ONLY_REFERENCES, METHOD].some((each) => each.test(plain))) return true;
  // Within a paragraph, a few words may be the end of a sentence whose line was wrapped.
  if (!isAlone && !BULLET.test(sentence)) return false;
  // However short, these may be an example, or lead to one.
  if (/[`:=(]\S|:$/.test(plain)) return wordsOf(plain).every((word) => inTitle.has(word));
  const words = wordsOf(plain);
  const addsNothing = words.length < LEAST_WORDS || words.every((word) => inTitle.has(word));
  return addsNothing || (words.length <= SHORT_SENTENCE && CHORE.test(plain));
}

function withoutAsides(block: Block, inTitle: ReadonlySet<string>): Block {
  if (block.kind !== 'prose') return block;
  const sentences = sentencesOf(block.text).filter(
    (sentence, _i, all) => !isAside(sentence, inTitle, all.length === 1),
  );
  const text = sentences.map((sentence) => sentence.replace(METHOD_CLAUSE, '')).join('');
  return { ...block, text: text.trim() && `${text.trimEnd()}\n\n` };
}

function withoutEmptySections(blocks: Block[]): string {
  const filled = blocks.filter(({ text }) => text.trim());
  const isEmpty = ({ kind }: Block, i: number) => kind === 'heading' && (filled[i + 1]?.kind ?? kind) === 'heading';
  return filled.flatMap((block, i) => (isEmpty(block, i) ? [] : block.text)).join('');
}
