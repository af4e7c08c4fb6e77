import { C_LOGIC, conditionIn, droppableStatements, type MutationRules } from '../shared/mutation/rules.ts';

const STATEMENTS = ['assignment_statement', 'inc_statement', 'dec_statement', 'defer_statement', 'send_statement'];
const isStatement = droppableStatements('return_statement');

export const mutation: MutationRules[] = [
  {
    files: /\.go$/,
    grammar: 'go',
    conditionOf: conditionIn('if_statement'),
    logic: C_LOGIC,
    binary: ['binary_expression', 'assignment_statement'],
    integers: ['int_literal'],
    isDroppable: (node) => STATEMENTS.includes(node.type) || isStatement(node),
    emptyStatement: '',
    functions: ['function_declaration', 'method_declaration', 'func_literal'],
    notImplemented: 'panic("not implemented")',
    argumentLists: ['argument_list'],
    isTyped: true,
  },
];
