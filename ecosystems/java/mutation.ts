import { C_LOGIC, conditionIn, droppableStatements, type MutationRules } from '../shared/mutation/rules.ts';

export const mutation: MutationRules[] = [
  {
    files: /\.java$/,
    grammar: 'java',
    conditionOf: conditionIn('if_statement', 'ternary_expression'),
    logic: C_LOGIC,
    binary: ['binary_expression', 'assignment_expression'],
    integers: ['decimal_integer_literal', 'hex_integer_literal'],
    isDroppable: droppableStatements('return_statement', 'throw_statement'),
    emptyStatement: ';',
    functions: ['method_declaration', 'constructor_declaration'],
    notImplemented: 'throw new UnsupportedOperationException("not implemented");',
    argumentLists: ['argument_list'],
    isTyped: true,
  },
];
