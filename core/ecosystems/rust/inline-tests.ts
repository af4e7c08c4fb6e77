// Rust keeps unit tests in the source file that they test. These functions move them from one version of it to another.
import { diffArrays } from 'diff';

const TOKEN = new RegExp(
  [
    String.raw`//.*|/\*`,
    String.raw`\b[bc]?r(#*)"[^]*?"\1`,
    String.raw`"(?:\\[^]|[^"\\])*"`,
    // A lifetime has no closing quote, and so is no token.
    String.raw`'(?:\\.[^'\n]*|[^'\\\n][\x80-\xbf]*)'`,
    String.raw`#!\[|#\[|[()[\]{};]|\w+`,
  ].join('|'),
  'g',
);
const TEST_ATTRIBUTE = /^#\[\s*(cfg\(\s*(all\(\s*(.*,\s*)?)?test\s*[,)]|(\w+::)*(test|rstest|test_case)\b)/s;

/** A top-level item on whole lines, with the blank lines, comments and attributes before it. */
interface Item {
  text: string;
  isTest: boolean;
}

function itemsOf(source: string): Item[] {
  const items: Item[] = [];
  const tokens = new RegExp(TOKEN);
  let [start, depth, isTest] = [0, 0, false];
  let attribute: { at: number; isInner: boolean } | undefined;
  for (let match = tokens.exec(source); match; match = tokens.exec(source)) {
    const [token] = match;
    if (token === '/*') tokens.lastIndex = endOfComment(source, tokens.lastIndex);
    if (depth === 0 && token.startsWith('#')) attribute = { at: match.index, isInner: token === '#![' };
    if (/^(#!?)?[([{]$/.test(token)) depth++;
    if (/^[)\]}]$/.test(token)) depth = Math.max(0, depth - 1);
    if (depth > 0) continue;

    const closed = token === ']' ? attribute : undefined;
    if (closed) isTest ||= TEST_ATTRIBUTE.test(source.slice(closed.at, tokens.lastIndex));
    if (closed) attribute = undefined;
    const lineEnd = /[ \t]*(\/\/.*)?\r?(\n|$)/y;
    lineEnd.lastIndex = tokens.lastIndex;
    if ((token === '}' || token === ';' || closed?.isInner) && lineEnd.test(source)) {
      items.push({ text: source.slice(start, lineEnd.lastIndex), isTest });
      [start, isTest, tokens.lastIndex] = [lineEnd.lastIndex, false, lineEnd.lastIndex];
    }
  }
  return start < source.length ? [...items, { text: source.slice(start), isTest: false }] : items;
}

/** Block comments nest. */
function endOfComment(source: string, from: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = from;
  for (let depth = 1; depth > 0;) {
    const mark = marks.exec(source);
    if (!mark) return source.length;
    depth += mark[0] === '/*' ? 1 : -1;
  }
  return marks.lastIndex;
}

export function inlineTestsOf(source: string): string {
  return itemsOf(source)
    .map(({ text, isTest }) => (isTest ? text : ''))
    .join('');
}

/** The code of `source` with the inline tests of `donor` in place of its own. Both are Latin-1, a character a byte. */
export function withInlineTests(source: string, donor: string): string {
  if (inlineTestsOf(source) === inlineTestsOf(donor)) return source;
  const code = itemsOf(source).flatMap(({ text, isTest }) => (isTest ? [] : [text]));
  const donated = itemsOf(donor);
  const pieces: string[] = [];
  let next = 0;
  const takeTests = () => {
    for (; donated[next]?.isTest; next++) pieces.push(donated[next]?.text ?? '');
  };

  // Each test goes before the code that follows it in the donor, and so last where it is last there.
  for (const { value, added, removed } of diffArrays(
    code,
    donated.flatMap(({ text, isTest }) => (isTest ? [] : [text])),
  )) {
    for (const text of value) {
      if (!removed) takeTests();
      if (!removed) next++;
      if (!added) pieces.push(text);
    }
  }
  takeTests();
  return pieces.map((text, i) => (i < pieces.length - 1 && !text.endsWith('\n') ? `${text}\n` : text)).join('');
}
