// Finds the mutations of a source file. It knows nothing of tasks or of tests.
import { sha256 } from '../../../core/util/hash.ts';
import { OPERATORS, type Edit, type OperatorName } from './operators.ts';
import { walk, withSyntaxTree } from './parser.ts';
import { isComment, type MutationRules, type SyntaxNode } from './rules.ts';

export interface Mutation extends Edit {
  operator: OperatorName;
  /** Where the edit starts, counted from 1. */
  line: number;
}

/** Tests rarely check what is logged, and should not have to. */
const LOGGING =
  /^(?:(?:\w+\.)?_?(?:console|[ks]?log|logger|logging)\.(?:log|trace|debug|info|warn|error|print)\w*\(|(?:\w+::)?(?:trace|debug|info|warn|error)!)/i;

export function isInert(node: SyntaxNode, rules: MutationRules): boolean {
  return isComment(node) || (rules.isInert?.(node) ?? false);
}

/** Whether a test should be expected to notice a change in a node. */
export function isMutable(node: SyntaxNode, rules: MutationRules): boolean {
  return !isInert(node, rules) && !(node.type === 'expression_statement' && LOGGING.test(node.text));
}

/** Every mutation that starts on one of these lines, or on any line, in the order of the text. */
export function mutationsOf(source: string, rules: MutationRules, lines?: ReadonlySet<number>): Promise<Mutation[]> {
  const wanted = lines && [...lines];
  const reaches = ({ startPosition, endPosition }: SyntaxNode) =>
    wanted?.some((line) => line > startPosition.row && line <= endPosition.row + 1) ?? true;

  return withSyntaxTree(rules.grammar, source, (root) => {
    const mutations: Mutation[] = [];
    walk(root, (node) => {
      if (!reaches(node) || !isMutable(node, rules)) return false;
      for (const operator of Object.keys(OPERATORS) as OperatorName[]) {
        for (const edit of OPERATORS[operator](node, rules)) {
          const line = node.startPosition.row + source.slice(node.startIndex, edit.start).split('\n').length;
          if (lines?.has(line) ?? true) mutations.push({ ...edit, operator, line });
        }
      }
      return true;
    });
    return mutations;
  });
}

export function applyEdit(source: string, { start, end, text }: Edit): string {
  return source.slice(0, start) + text + source.slice(end);
}

export interface Outline {
  /** The same for two texts that differ only in white space, comments and what else is inert. */
  hash: string;
  /** Not every valid file parses cleanly, as macros can hide its syntax. So compare this with the original's. */
  syntaxErrors: number;
}

export function outlineOf(source: string, rules: MutationRules): Promise<Outline> {
  return withSyntaxTree(rules.grammar, source, (root) => {
    const tokens: string[] = [];
    let syntaxErrors = 0;
    walk(root, (node) => {
      if (node.isError || node.isMissing) syntaxErrors++;
      if (isInert(node, rules)) return false;
      // Indentation can move a statement out of a block, and change no token.
      if (node.type === 'block') tokens.push(`${node.namedChildren.filter((n) => n && !isInert(n, rules)).length}{`);
      // A string's children do not cover all of its text.
      const isToken = node.childCount === 0 || (node.type.includes('string') && node.type !== 'concatenated_string');
      if (isToken && node.text.trim()) tokens.push(node.text);
      return !isToken;
    });
    return { hash: sha256(JSON.stringify(tokens)), syntaxErrors };
  });
}
