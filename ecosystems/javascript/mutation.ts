import { C_LOGIC, conditionIn, droppableStatements, partsOf, type MutationRules } from '../shared/mutation/rules.ts';

const TYPES = [
  'type_annotation',
  'type_alias_declaration',
  'interface_declaration',
  'type_arguments',
  'type_parameters',
];
const isStatement = droppableStatements('return_statement', 'throw_statement');

const shared: Omit<MutationRules, 'files' | 'grammar' | 'isTyped'> = {
  isInert: (node) => TYPES.includes(node.type) || (node.type === 'import_statement' && node.child(1)?.type === 'type'),
  conditionOf: conditionIn('if_statement', 'ternary_expression'),
  logic: C_LOGIC,
  binary: ['binary_expression', 'augmented_assignment_expression'],
  operators: { '===': '!==', '!==': '===', '??': '&&' },
  integers: ['number'],
  // A lone string is a directive, such as 'use strict'.
  isDroppable: (node) =>
    isStatement(node) && !(node.type === 'expression_statement' && partsOf(node)[0]?.type === 'string'),
  emptyStatement: ';',
  functions: [
    'function_declaration',
    'generator_function_declaration',
    'function_expression',
    'generator_function',
    'arrow_function',
    'method_definition',
  ],
  notImplemented: "throw new Error('not implemented');",
  argumentLists: ['arguments'],
};

export const mutation: MutationRules[] = [
  { ...shared, files: /\.(?:[cm]?js|jsx)$/, grammar: 'javascript', isTyped: false },
  { ...shared, files: /\.[cm]?ts$/, grammar: 'typescript', isTyped: true },
  { ...shared, files: /\.tsx$/, grammar: 'tsx', isTyped: true },
];
