// The mutation operators. Each looks at one node, and gives the small wrong edits that it can make there.
import { partsOf, type MutationRules, type SyntaxNode } from './rules.ts';

/** Puts `text` in place of the source from `start` up to `end`. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

export type Operator = (node: SyntaxNode, rules: MutationRules) => Edit[];

const BOUNDARIES = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' };
const REPLACEMENTS = {
  ...{ '==': '!=', '!=': '==', '&&': '||', '||': '&&' },
  ...{ '+': '-', '-': '+', '*': '/', '/': '*', '%': '*' },
  ...{ '<<': '>>', '>>': '<<', '&': '|', '|': '&' },
  ...{ '+=': '-=', '-=': '+=', '*=': '/=', '/=': '*=', '|=': '&=', '&=': '|=' },
};
/** Decimal or hexadecimal, with any suffix for its type. A leading zero may mean octal. */
const INTEGER = /^(0x[\da-f]+|0|[1-9]\d*)(_?[ui](?:\d+|size)|[ul]*|n)$/i;
/** Swapping their arguments changes nothing. */
const COMMUTATIVE = /(?:^|[^a-z])(?:min|max)$|equals?$/i;
/** Keyword arguments, spreads and callbacks. */
const KEEPS_ITS_PLACE = /keyword|splat|spread|variadic|function|lambda|closure|func_literal/;

export function replacing({ startIndex, endIndex }: SyntaxNode, text: string): Edit {
  return { start: startIndex, end: endIndex, text };
}

export function replaceOperators(
  node: SyntaxNode,
  rules: MutationRules,
  table: Record<string, string | undefined>,
): Edit[] {
  if (!rules.binary.includes(node.type)) return [];
  const isOnText = partsOf(node).some(({ type }) => type.includes('string'));
  return node.children.flatMap((child) => {
    const text = child && !child.isNamed && table[child.type];
    // Text cannot be subtracted, so any run would catch that.
    return child && text && !(isOnText && /^[-*/]/.test(text)) ? replacing(child, text) : [];
  });
}

export const OPERATORS = {
  'negate-condition'(node, rules) {
    const condition = rules.conditionOf(node);
    return condition ? [replacing(condition, `${rules.logic.not}(${condition.text})`)] : [];
  },

  // The condition stays in the text, as some compilers refuse a variable that is not used.
  'force-condition'(node, rules) {
    const { logic } = rules;
    const condition = rules.conditionOf(node);
    const prefixes = [`${logic.false} ${logic.and}`, `${logic.true} ${logic.or}`];
    return condition ? prefixes.map((prefix) => replacing(condition, `${prefix} (${condition.text})`)) : [];
  },

  'move-boundary': (node, rules) => replaceOperators(node, rules, BOUNDARIES),

  'replace-operator': (node, rules) => replaceOperators(node, rules, { ...REPLACEMENTS, ...rules.operators }),

  'change-constant'(node, rules) {
    if (node.type === 'true' || node.type === 'false') {
      const opposite = node.type === 'true' ? 'false' : 'true';
      return [replacing(node, /^[A-Z][a-z]/.test(node.text) ? rules.logic[opposite] : opposite)];
    }
    const [, digits, suffix = ''] = (rules.integers.includes(node.type) && INTEGER.exec(node.text)) || [];
    if (!digits) return [];
    // A mask is often the largest value of its type, so it goes down.
    const isMask = /^0x/i.test(digits) && BigInt(digits) > 0n;
    return [replacing(node, `${isMask ? `0x${(BigInt(digits) - 1n).toString(16)}` : BigInt(digits) + 1n}${suffix}`)];
  },

  'drop-statement': (node, rules) => (rules.isDroppable(node) ? [replacing(node, rules.emptyStatement)] : []),

  'swap-arguments'(node, rules) {
    if (!rules.argumentLists.includes(node.type) || COMMUTATIVE.test(node.previousSibling?.text ?? '')) return [];
    const parts = partsOf(node);
    for (const [i, first] of parts.entries()) {
      const second = parts[i + 1];
      if (!second || first.text === second.text || KEEPS_ITS_PLACE.test(`${first.type} ${second.type}`)) continue;
      if (rules.isTyped && first.type !== second.type) continue;
      const between = node.text.slice(first.endIndex - node.startIndex, second.startIndex - node.startIndex);
      return [{ start: first.startIndex, end: second.endIndex, text: second.text + between + first.text }];
    }
    return [];
  },
} satisfies Record<string, Operator>;

export type OperatorName = keyof typeof OPERATORS;
