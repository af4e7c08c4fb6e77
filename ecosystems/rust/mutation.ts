import { C_LOGIC, conditionIn, isComment, type MutationRules, type SyntaxNode } from '../shared/mutation/rules.ts';

const TEST_OR_DOC = /^#!?\[(?:cfg\(test\)|(?:\w+::)*test\b|doc\b)/;
const conditionOfIf = conditionIn('if_expression');

/** Inline tests, which the grader puts back, and documentation in attributes. */
function isInert(node: SyntaxNode): boolean {
  if (node.type.endsWith('attribute_item')) return TEST_OR_DOC.test(node.text);
  if (!node.type.endsWith('_item')) return false;
  for (let above = node.previousNamedSibling; above; above = above.previousNamedSibling) {
    if (above.type !== 'attribute_item' && !isComment(above)) break;
    if (TEST_OR_DOC.test(above.text) && !above.text.startsWith('#[doc')) return true;
  }
  return false;
}

export const mutation: MutationRules[] = [
  {
    files: /\.rs$/,
    grammar: 'rust',
    isInert,
    conditionOf(node) {
      const condition = conditionOfIf(node);
      // `if let` binds names, so it is no plain truth value.
      return condition?.type.startsWith('let_') ? undefined : condition;
    },
    logic: C_LOGIC,
    binary: ['binary_expression', 'compound_assignment_expr'],
    integers: ['integer_literal'],
    // Without its semicolon, an expression may be its block's value.
    isDroppable: (node) => node.type === 'expression_statement' && node.lastChild?.type === ';',
    emptyStatement: '',
    functions: ['function_item'],
    notImplemented: 'unimplemented!()',
    argumentLists: ['arguments'],
    isTyped: true,
  },
];
