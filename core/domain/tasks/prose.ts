import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';

/** GitHub's own limit on a body. Only a commit message can be longer. */
const MAX_LENGTH = 65_536;
/** Each list or quotation that ends costs the parser a pass over all before it. */
const MAX_LINES = 1000;
/** Stands for left-out text, so that the words on either side of it do not become neighbours. */
const GAP = '\uFFFC';
/** The parser takes quadratic time over these, so they stay in the text. */
const SLOW_CONSTRUCTS = [
  'attention',
  'characterEscape',
  'htmlText',
  'labelEnd',
  'labelStartImage',
  'labelStartLink',
  'setextUnderline',
];
const DEEP_NESTING = /^([ \t>*+\d.)-]{24})[ \t>*+\d.)-]+([ \t>*+\d.)-]{8})/gm;
const COMMENT = /<!--[^]*?(?:-->|$)/g;
const TAG = /(<\/?[a-z][a-z\d]*(?:\s[^<>]*)?\/?>)/i;
const QUOTING_TAG = /^<(\/?)(?:blockquote|pre|code|del|s)[\s>]/i;
const BREAKING_TAG = /^<\/?(?:br|p|div|li|td|h\d|summary)\b/i;

/** What the author of some Markdown says in their own words: no code, comments or quotations. Links stay as typed. */
export function proseOf(markdown: string): string {
  const tame = markdown
    .slice(0, MAX_LENGTH)
    .split(/\r\n?|\n/, MAX_LINES)
    .join('\n')
    .replace(DEEP_NESTING, '$1$2')
    .replace(/`{9,}/g, '`'.repeat(8));
  const tree = fromMarkdown(tame, { extensions: [{ disable: { null: SLOW_CONSTRUCTS } }] });
  return withoutTags(textOf(tree)).replace(/~~[^~\n]+~~/g, GAP);
}

function textOf(node: Nodes): string {
  switch (node.type) {
    case 'text':
      return node.value;
    case 'html':
      return node.value.replace(COMMENT, '');
    case 'break':
      return '\n';
    case 'blockquote':
      return GAP;
    case 'paragraph':
    case 'heading':
    case 'link':
      return node.children.map(textOf).join('').replace(COMMENT, '');
    default:
      return 'children' in node ? node.children.map(textOf).join('\n') : GAP;
  }
}

/** Bots quote other projects' release notes in HTML, and such a quotation can span many Markdown blocks. */
function withoutTags(text: string): string {
  let depth = 0;
  let kept = '';
  for (const [index, part] of text.split(TAG).entries()) {
    const isTag = index % 2 === 1;
    const quoting = isTag ? QUOTING_TAG.exec(part) : null;
    if (quoting) {
      depth = Math.max(0, depth + (quoting[1] ? -1 : 1));
      kept += GAP;
    } else if (depth === 0 && !isTag) {
      kept += part;
    } else if (isTag && BREAKING_TAG.test(part)) {
      kept += '\n';
    }
  }
  return kept;
}
