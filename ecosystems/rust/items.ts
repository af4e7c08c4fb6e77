import { isOnlyForTests, marksTest, type Attribute } from './attributes.ts';
import { textOf, tokensOf, withoutComments, type Token } from './token-trees.ts';

export interface Item {
  /** With the blank lines, comments and attributes before it, and the end of its last line. */
  text: string;
  /** Its words up to its body or value, without `pub`, such as `mod tests`. They outlast most edits. */
  head: string;
  attributes: Attribute[];
  isTest: boolean;
  /** Whether it is or holds a test function. */
  hasTestFunction: boolean;
  /** Whether nothing outside its module can notice it. */
  isPrivate: boolean;
  /** For a module or a macro call in braces. */
  block?: Block;
}

/** A file, module or macro call. Its text is the opening, the items and the closing. */
export interface Block {
  /** Includes the inner attributes and comments, which must come before all items. */
  opening: string;
  items: Item[];
  closing: string;
  /** Whether it has an attribute such as `#![cfg(test)]`. */
  isTest: boolean;
}

const PRIVATE_HEAD = /^(use|(async )?fn|const(?! _$| _ )|static|struct|enum|type|extern crate)\b/;
const INERT_ATTRIBUTE = /^(cfg|allow|derive|doc|inline|macro_use|track_caller)\b/;

interface File {
  source: string;
  /** The macros so far that write nothing but tests. */
  testMacros: Set<string>;
}

/** An item before its meaning is known. */
interface Phrase {
  attributes: Attribute[];
  words: Token[];
}

export function parseFile(source: string): Block {
  const start = source.startsWith('\xef\xbb\xbf') ? 3 : 0;
  return blockOf({ source, testMacros: new Set() }, tokensOf(source), { from: 0, start, to: source.length });
}

/** `start` is where the block's contents begin. */
function blockOf(file: File, all: Token[], span: { from: number; start: number; to: number }): Block {
  const { source } = file;
  const tokens = withoutComments(all);
  const inner = attributesAt(tokens, 0, '# ! [');
  const rest = tokens.slice(3 * inner.length);
  const first = rest[0]?.from ?? span.to;
  const lastOfOpening = all.findLast(
    (token) => token.to <= first && (!token.isComment || isAboutBlock(source, token, all)),
  );
  let at = lastOfOpening ? afterLine(source, lastOfOpening.to) : span.start;
  if (!lastOfOpening && source[at - 1] === '{') at = afterLine(source, at);
  const opening = source.slice(span.from, at);

  const items: Item[] = [];
  for (const phrase of phrasesOf(rest)) {
    const to = afterLine(source, phrase.words.at(-1)?.to ?? at);
    items.push(itemOf(file, phrase, at, to));
    at = to;
  }
  return { opening, items, closing: source.slice(at, span.to), isTest: isOnlyForTests(inner) };
}

/** An inner doc comment, or a plain one that stands apart from the first item, as a licence does. */
function isAboutBlock(source: string, comment: Token, all: Token[]): boolean {
  if (/^\/[/*]!/.test(comment.text)) return true;
  const blankLine = /\s*?\n\s*?\n/y;
  blankLine.lastIndex = comment.to;
  const isAfterDocs = () =>
    all.some(({ from, text }) => from <= comment.from && /^(\/\/\/(?!\/)|\/\*\*(?![*/]))/.test(text));
  return blankLine.test(source) && !isAfterDocs();
}

function phrasesOf(tokens: Token[]): Phrase[] {
  const phrases: Phrase[] = [];
  for (let next = 0; ;) {
    const attributes = attributesAt(tokens, next, '# [');
    next += 2 * attributes.length;
    const words = tokens.slice(next, endOfItem(tokens, next));
    if (words.length === 0) return phrases;
    phrases.push({ attributes, words });
    next += words.length;
  }
}

function attributesAt(tokens: Token[], from: number, signs: string): Attribute[] {
  const length = signs.split(' ').length;
  const attributes: Attribute[] = [];
  for (let i = from; textOf(tokens.slice(i, i + length)) === signs; i += length) {
    attributes.push(withoutComments(tokens[i + length - 1]?.inside() ?? []));
  }
  return attributes;
}

/** Braces in a value or a type, as in `const A: B = B { c } + d;`, are followed by more of the item. */
function endOfItem(tokens: Token[], from: number): number {
  for (let i = from; i < tokens.length; i++) {
    const text = tokens[i]?.text;
    if (text === ';' || (text === '{' && /^(#|::|(?!(else|as)$)\w+)$/.test(tokens[i + 1]?.text ?? ''))) return i + 1;
  }
  return tokens.length;
}

/** The start of the next line, unless more code stands on this one. */
function afterLine(source: string, from: number): number {
  const rest = /[ \t]*(\/\/(?!\/[^/])[^\n]*)?\r?(\n|$)/y;
  rest.lastIndex = from;
  return rest.test(source) ? rest.lastIndex : from;
}

function itemOf(file: File, phrase: Phrase, from: number, to: number): Item {
  const { attributes, words } = phrase;
  const end = words.findIndex(({ text }) => ['{', '=', ';'].includes(text));
  const signature = textOf(end < 0 ? words : words.slice(0, end));
  const head = signature.replace(/^pub (\( )?/, '').replace(/\br # /g, '');
  const body = words[end];
  const isModule = head.startsWith('mod ');
  const block =
    body?.text === '{' && (isModule || /^[\w :]+ !$/.test(head))
      ? blockOf(file, body.inside(), { from, start: body.from + 1, to })
      : undefined;
  const items = block?.items ?? [];
  // A macro has a syntax of its own, in which only functions and modules are sure to be items.
  if (!isModule) for (const item of items) item.isTest &&= item.hasTestFunction || item.head.startsWith('mod ');

  const macro = /^(?:macro_rules ! )?(\w+)(?: !|$)/.exec(head)?.[1] ?? '';
  if (head.startsWith('macro_rules ! ') && writesOnlyTests(macro, phrase)) file.testMacros.add(macro);
  const definesTest = isTestFunction(phrase) || file.testMacros.has(macro);
  const hasTestFunction = definesTest || items.some((item) => item.hasTestFunction);
  // Whatever its condition, a module that gives nothing to the rest of the crate is there for its tests alone.
  const servesOnlyTests = hasTestFunction && items.every((item) => item.isTest || (isModule && item.isPrivate));
  return {
    text: file.source.slice(from, to),
    head,
    attributes,
    isTest: definesTest || servesOnlyTests || block?.isTest === true || isOnlyForTests(attributes),
    hasTestFunction,
    isPrivate: PRIVATE_HEAD.test(signature) && attributes.every((each) => INERT_ATTRIBUTE.test(textOf(each))),
    block,
  };
}

function isTestFunction({ attributes, words }: Phrase): boolean {
  return words.some(({ text }) => text === 'fn') && marksTest(attributes);
}

/** An exported macro is a product of the crate, whatever it writes. */
function writesOnlyTests(name: string, { attributes, words }: Phrase): boolean {
  if (attributes.some(([first]) => first?.text === 'macro_export')) return false;
  const rules = withoutComments(words[3]?.inside() ?? []);
  const written = rules.filter((_, i) => rules[i - 1]?.text === '=>').flatMap((body) => phrasesOf(repeatedOnce(body)));
  const isCall = (phrase: Phrase) => textOf(phrase.words.slice(0, 2)) === `${name} !`;
  return written.some(isTestFunction) && written.every((phrase) => isTestFunction(phrase) || isCall(phrase));
}

/** The tokens of a macro's body, with `a` for each `$(a)*`. */
function repeatedOnce(group: Token): Token[] {
  const tokens = withoutComments(group.inside());
  const isRepetition = (i: number) => tokens[i - 1]?.text === '_' && tokens[i]?.text === '(';
  return tokens.flatMap((token, i) => {
    if (isRepetition(i)) return repeatedOnce(token);
    return isRepetition(i + 1) || isRepetition(i - 1) ? [] : [token];
  });
}
