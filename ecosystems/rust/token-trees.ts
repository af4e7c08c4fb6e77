import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/rust';

/** A word, literal, sign or comment, or a pair of brackets with all that is between them. */
export interface Token {
  /** For a pair of brackets, the opening one. A `$`, or a byte beyond ASCII, is given as `_`. */
  text: string;
  from: number;
  to: number;
  isComment: boolean;
  inside(): Token[];
}

const OPENING = 'm!{';

/**
 * Reads a file as the argument of a macro, where only literals, comments and brackets have rules. The grammar for items
 * lacks some old and some new syntax, such as `try!`, and fails there.
 */
export function tokensOf(source: string): Token[] {
  const text = `${OPENING}${asAscii(source)}\n}`;

  function tokensIn(group: SyntaxNode): Token[] {
    const tokens: Token[] = [];
    const add = (from: number, to: number, node?: SyntaxNode) => {
      const isGroup = node?.name.endsWith('Tokens') === true;
      tokens.push({
        text: text.slice(from, isGroup ? from + 1 : to),
        from: from - OPENING.length,
        to: Math.min(to - OPENING.length, source.length),
        isComment: node?.name.endsWith('Comment') === true,
        inside: () => (isGroup ? tokensIn(node) : []),
      });
    };
    let at = group.from + 1;
    for (let node = group.firstChild?.nextSibling; node; node = node.nextSibling) {
      // Some signs, such as `#`, have no node.
      for (const { index } of text.slice(at, node.from).matchAll(/\S/g)) add(at + index, at + index + 1);
      if (node.nextSibling && node.to > node.from) add(node.from, node.to, node);
      at = node.to;
    }
    return tokens;
  }

  return tokensIn(parser.parse(text).resolve(OPENING.length));
}

/** Replaces what the parser does not know, and keeps every offset. So the bytes need not be valid UTF-8. */
function asAscii(source: string): string {
  return source
    .replace(/^\xef\xbb\xbf|\xc2\x85|\xe2\x80[\x8e\x8f\xa8\xa9]/g, (space) => ' '.repeat(space.length))
    .replace(/^( *)#!(?= *\/\w)/, '$1//')
    .replace(/'[\x80-\uffff]+'/g, (character) => "'_'".padEnd(character.length))
    .replace(/[$\x80-\uffff]/g, '_')
    .replace(/\bcr(?=#*")/g, 'br');
}

export function withoutComments(tokens: Token[]): Token[] {
  return tokens.filter(({ isComment }) => !isComment);
}

export function textOf(tokens: Token[]): string {
  return tokens.map(({ text }) => text).join(' ');
}

/** The parts of a list in brackets, between its commas. */
export function listIn(group: Token | undefined): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of withoutComments(group?.inside() ?? [])) {
    if (token.text === ',') parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts.filter((part) => part.length > 0);
}
