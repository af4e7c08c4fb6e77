import { C_LOGIC, conditionIn, droppableStatements, type MutationRules } from '../shared/mutation/rules.ts';

const conditionOfBranch = conditionIn('if_statement', 'conditional_expression');

export const mutation: MutationRules[] = [
  {
    files: /\.(?:c|cc|cpp|cxx|h|hh|hpp|hxx|ipp|inl)$/,
    // It reads C too, and a header does not say which of the two it is in.
    grammar: 'cpp',
    conditionOf(node) {
      const condition = conditionOfBranch(node);
      const value = condition?.type === 'condition_clause' ? condition.childForFieldName('value') : condition;
      return value?.type === 'declaration' ? undefined : value;
    },
    // Older C has no `true` or `false`.
    logic: { ...C_LOGIC, true: '1', false: '0' },
    binary: ['binary_expression', 'assignment_expression'],
    integers: ['number_literal'],
    isDroppable: droppableStatements('return_statement', 'throw_statement', 'goto_statement'),
    // Compilers warn of an `if` whose body is a lone semicolon, and many projects make warnings errors.
    emptyStatement: '{}',
    functions: ['function_definition'],
    // Unlike `abort`, it needs no header.
    notImplemented: '__builtin_trap();',
    argumentLists: ['argument_list'],
    isTyped: true,
  },
];
