import type { Node } from '@vscode/tree-sitter-wasm';

export type SyntaxNode = Node;

/** What the mutation operators must know of one language. Kinds of node are named as its tree-sitter grammar names them. */
export interface MutationRules {
  files: RegExp;
  /** The `NAME` of `tree-sitter-NAME.wasm`. */
  grammar: string;
  /** Whether no test could tell what a node says: documentation, types and inline tests. Comments need not be named. */
  isInert?(node: SyntaxNode): boolean;
  /** The expression on which a node branches, if it is an `if` or a conditional expression. */
  conditionOf(node: SyntaxNode): SyntaxNode | null | undefined;
  /** How the language spells logic. */
  logic: { not: string; and: string; or: string; true: string; false: string };
  /** The nodes that have a binary operator or a compound assignment among their children. */
  binary: readonly string[];
  /** Replacements of operators, beyond those that all languages share. */
  operators?: Readonly<Record<string, string>>;
  integers: readonly string[];
  /** Whether the code around a node may still compile without it. */
  isDroppable(node: SyntaxNode): boolean;
  /** What takes a dropped statement's place. */
  emptyStatement: string;
  /** The nodes that are functions or methods. */
  functions: readonly string[];
  /** A statement that compiles as any function's whole body, and fails when it is run. */
  notImplemented: string;
  /** The nodes that hold a call's arguments. */
  argumentLists: readonly string[];
  /** A compiler refuses most swaps of arguments, so only arguments that look alike are swapped. */
  isTyped: boolean;
}

export const C_LOGIC = { not: '!', and: '&&', or: '||', true: 'true', false: 'false' };

export function partsOf(node: SyntaxNode): SyntaxNode[] {
  return node.namedChildren.filter((child): child is SyntaxNode => child !== null && !isComment(child));
}

export function isComment({ type }: SyntaxNode): boolean {
  return type.endsWith('comment');
}

/** A `conditionOf` for nodes with a `condition` field. It leaves out the brackets that the statement requires. */
export function conditionIn(...kinds: string[]): MutationRules['conditionOf'] {
  return (node) => {
    const condition = kinds.includes(node.type) ? node.childForFieldName('condition') : null;
    return condition?.type === 'parenthesized_expression' ? partsOf(condition)[0] : condition;
  };
}

/** Whether a statement is all or part of a branch of an `if`. A function still ends properly without such a `return`. */
export function isInBranch({ parent }: SyntaxNode): boolean {
  const around = parent?.type === 'statement_list' ? parent.parent : parent;
  return [around, around?.parent].some((node) => node?.type === 'if_statement' || node?.type === 'if_expression');
}

/** An `isDroppable` for languages whose statements are named as in C. `exits` are those that leave a function. */
export function droppableStatements(...exits: string[]): MutationRules['isDroppable'] {
  const always = ['expression_statement', 'break_statement', 'continue_statement'];
  return (node) => always.includes(node.type) || (exits.includes(node.type) && isInBranch(node));
}
