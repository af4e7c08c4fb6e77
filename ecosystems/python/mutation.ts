import {
  conditionIn,
  droppableStatements,
  partsOf,
  type MutationRules,
  type SyntaxNode,
} from '../shared/mutation/rules.ts';

const conditionOfStatement = conditionIn('if_statement', 'elif_clause');
const isStatement = droppableStatements('return_statement', 'raise_statement');

/** Docstrings, and annotations with the mark before them. */
function isInert(node: SyntaxNode): boolean {
  if (node.type === 'expression_statement') return partsOf(node).every(({ type }) => type === 'string');
  return (node.type === ':' || node.type === '->' ? node.nextSibling : node)?.type === 'type';
}

/** To drop a name's first assignment is what a compiler would refuse elsewhere, and any run would catch. */
function declaresName(statement: SyntaxNode): boolean {
  const [assignment] = partsOf(statement);
  const target = assignment?.type === 'assignment' ? assignment.childForFieldName('left') : null;
  if (!target || target.type === 'attribute' || target.type === 'subscript') return false;
  let scope = statement;
  while (scope.parent && scope.type !== 'function_definition') scope = scope.parent;
  const earlier = scope.descendantsOfType('identifier', scope.startPosition, statement.startPosition);
  return !earlier.some((name) => name && name.startIndex < statement.startIndex && name.text === target.text);
}

export const mutation: MutationRules[] = [
  {
    files: /\.pyi?$/,
    grammar: 'python',
    isInert,
    conditionOf: (node) => (node.type === 'conditional_expression' ? partsOf(node)[1] : conditionOfStatement(node)),
    logic: { not: 'not ', and: 'and', or: 'or', true: 'True', false: 'False' },
    binary: ['binary_operator', 'boolean_operator', 'comparison_operator', 'augmented_assignment'],
    operators: {
      and: 'or',
      or: 'and',
      is: 'is not',
      'is not': 'is',
      in: 'not in',
      'not in': 'in',
      '//': '*',
      '**': '*',
    },
    integers: ['integer'],
    isDroppable: (node) => isStatement(node) && !declaresName(node),
    emptyStatement: 'pass',
    functions: ['function_definition'],
    notImplemented: 'raise NotImplementedError',
    argumentLists: ['argument_list'],
    isTyped: false,
  },
];
