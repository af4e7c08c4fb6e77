// Syntax trees inside the grader. Lezer's parsers are plain JavaScript, and small enough to go into every container.
import type { SyntaxNode, Tree } from '@lezer/common';

export type Node = SyntaxNode;

export interface Parser {
  parse(text: string): Tree;
}

export interface Range {
  from: number;
  to: number;
}

export interface Edit extends Range {
  text: string;
}

const COMMENT = /Comment$/;

/** A parsed file. Its text is Latin-1, so that every byte survives. */
export class Source {
  readonly path: string;
  readonly text: string;
  readonly root: Node;

  constructor(path: string, text: string, parser: Parser) {
    this.path = path;
    this.text = text;
    this.root = parser.parse(text).topNode;
  }

  of(range: Range | null | undefined): string {
    return range ? this.text.slice(range.from, range.to) : '';
  }

  /** The text of a range, with edits inside it. */
  edited(range: Range, edits: readonly Edit[]): string {
    return withEdits(
      this.of(range),
      edits.map(({ from, to, text }) => ({ from: from - range.from, to: to - range.from, text })),
    );
  }

  all(names: string | readonly string[], within: Node = this.root): Node[] {
    const wanted = [names].flat();
    const found: Node[] = [];
    within.cursor().iterate((node) => {
      if (wanted.includes(node.name)) found.push(node.node);
    });
    return found;
  }
}

/** Edits at one place keep their order. */
export function withEdits(text: string, edits: readonly Edit[]): string {
  const sorted = edits.toSorted((a, b) => a.from - b.from);
  const pieces = sorted.map((edit, i) => text.slice(sorted[i - 1]?.to ?? 0, edit.from) + edit.text);
  return pieces.join('') + text.slice(sorted.at(-1)?.to ?? 0);
}

export function replacing({ from, to }: Range, text: string): Edit {
  return { from, to, text };
}

/** A node's children, without keywords, punctuation and comments. */
export function partsOf(node: Node | null | undefined): Node[] {
  const parts: Node[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling) {
    if (/^[A-Z]|^(?:null|this)$/.test(child.name) && !COMMENT.test(child.name)) parts.push(child);
  }
  return parts;
}

export function parentsOf(node: Node): Node[] {
  return node.parent ? [node.parent, ...parentsOf(node.parent)] : [];
}

/** A string literal's text between its quotes, with escapes as written. */
export function unquoted(literal: string): string {
  return /^\w*#*("""|'''|["'`])(.*)\1#*$/s.exec(literal)?.[2] ?? literal;
}

/** The literals with these node names. Where `+` joins some, the whole is given too. */
export function stringsNamed(source: Source, names: readonly string[]): { value: string; at: number }[] {
  return source.all([...names, 'BinaryExpression', 'BinaryExp']).flatMap((node) => {
    const value = constantOf(source, node, names);
    return value === undefined ? [] : { value, at: node.from };
  });
}

export function constantOf(
  source: Source,
  node: Node | null | undefined,
  names: readonly string[],
): string | undefined {
  if (node && names.includes(node.name)) return unquoted(source.of(node));
  const [left, operator, right] = node?.name.startsWith('BinaryExp') ? partsOf(node) : [];
  // From the right, as a long sum nests to the left.
  const end = source.of(operator) === '+' ? constantOf(source, right, names) : undefined;
  const start = end === undefined ? undefined : constantOf(source, left, names);
  return start === undefined ? undefined : `${start}${end ?? ''}`;
}
