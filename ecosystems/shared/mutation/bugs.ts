// The edits that synthetic bugs are made of. Unlike a mutant, a bug is read by a solver, so it must look like code that a
// person wrote, and keep no trace of what it replaced.
import type { BugEdit } from '../../../core/domain/synthetic/bug.ts';
import { isInert, isMutable } from './mutations.ts';
import { OPERATORS, replaceOperators, replacing, type Edit, type Operator } from './operators.ts';
import { walk, withSyntaxTree } from './parser.ts';
import { isComment, partsOf, type MutationRules, type SyntaxNode } from './rules.ts';

const OPPOSITES = { '<': '>=', '<=': '>', '>': '<=', '>=': '<' };
const NEGATED = /^(?:!|not )\s*/;
const SIMPLE = /identifier|call|invocation|member|attribute|selector|field|subscript|index/;
const BLOCK = /^(?:block|statement_block|compound_statement|statement_list|constructor_body)$/;
/** A shorter body is no task, and the tests of a longer one seldom say all that it does. */
const BODY_LINES = { least: 2, most: 60 };
/** These give a function the name on their left. */
const BINDINGS = /^(?:variable_declarator|assignment_expression|pair|(?:public_)?field_definition)$/;

const BUG_OPERATORS = {
  'negate-condition'(node, rules) {
    const condition = rules.conditionOf(node);
    if (!condition) return [];
    if (/^(?:unary_expression|not_operator)$/.test(condition.type) && NEGATED.test(condition.text))
      return [replacing(condition, condition.text.replace(NEGATED, ''))];
    return SIMPLE.test(condition.type)
      ? [replacing(condition, rules.logic.not + condition.text)]
      : replaceOperators(condition, rules, OPPOSITES);
  },
  'move-boundary': OPERATORS['move-boundary'],
  'replace-operator': OPERATORS['replace-operator'],
  'change-constant': (node, rules) => OPERATORS['change-constant'](node, rules),
  'swap-arguments': (node, rules) => OPERATORS['swap-arguments'](node, rules),

  // An empty block would show where the statement was, so an `if` with no `else` goes whole.
  'drop-statement'(node, rules) {
    const isLoneIf = node.type === 'if_statement' && !node.childForFieldName('alternative') && lineCount(node) <= 5;
    const { parent, previousSibling: above } = node;
    if (!(isLoneIf || rules.isDroppable(node)) || !parent || !BLOCK.test(parent.type)) return [];
    const isExplained = above && isComment(above) && above.endPosition.row + 1 >= node.startPosition.row;
    return isExplained || statementsIn(parent, rules).length < 2 ? [] : [replacing(node, '')];
  },

  'remove-body'(node, rules) {
    const body = rules.functions.includes(node.type) && nameOf(node) ? node.childForFieldName('body') : null;
    if (!body || !BLOCK.test(body.type)) return [];
    // A docstring stays, as it is the best account of what to write.
    const parts = body.namedChildren.filter(
      (part): part is SyntaxNode => part !== null && (isComment(part) || !isInert(part, rules)),
    );
    const start = parts[0]?.startIndex ?? 0;
    const text = body.text.slice(start - body.startIndex, (parts.at(-1)?.endIndex ?? 0) - body.startIndex).trimEnd();
    const lines = text.split('\n').length;
    const fits = parts.length > 0 && lines >= BODY_LINES.least && lines <= BODY_LINES.most;
    return fits ? [{ start, end: start + text.length, text: rules.notImplemented }] : [];
  },
} satisfies Record<BugEdit['operator'], Operator>;

function lineCount({ startPosition, endPosition }: SyntaxNode): number {
  return endPosition.row - startPosition.row + 1;
}

function statementsIn(block: SyntaxNode, rules: MutationRules): SyntaxNode[] {
  return partsOf(block).filter((part) => !isInert(part, rules));
}

function nameOf(definition: SyntaxNode): string | undefined {
  // In C a name lies within its declarators.
  let declarator = definition.childForFieldName('declarator');
  for (let inner = declarator; inner; inner = inner.childForFieldName('declarator')) declarator = inner;
  const { parent } = definition;
  const bound = parent && BINDINGS.test(parent.type) ? partsOf(parent)[0] : undefined;
  const name = (definition.childForFieldName('name') ?? declarator ?? bound)?.text;
  return name && /^[\w$.:#~]{1,100}$/.test(name) ? name : undefined;
}

/** A callback counts as part of the named function that it is in. */
function functionAround(node: SyntaxNode, rules: MutationRules): SyntaxNode | undefined {
  const around: SyntaxNode[] = [];
  for (let each: SyntaxNode | null = node; each; each = each.parent)
    if (rules.functions.includes(each.type)) around.push(each);
  return around.find(nameOf) ?? around[0];
}

/** Takes a statement's whole lines, or is undefined if it shares them. */
function withItsLines(source: string, edit: Edit): Edit | undefined {
  const start = source.lastIndexOf('\n', edit.start - 1) + 1;
  const end = source.indexOf('\n', edit.end - 1) + 1;
  const isAlone = end > 0 && !source.slice(start, edit.start).trim() && !source.slice(edit.end, end).trim();
  return isAlone ? { start, end, text: '' } : undefined;
}

/** Every edit within a function of this file, in the order of the text. */
export function bugEditsOf(path: string, source: string, rules: MutationRules): Promise<BugEdit[]> {
  return withSyntaxTree(rules.grammar, source, (root) => {
    const edits: BugEdit[] = [];
    walk(root, (node) => {
      if (!isMutable(node, rules) || node.isError) return false;
      for (const operator of Object.keys(BUG_OPERATORS) as BugEdit['operator'][]) {
        for (const found of BUG_OPERATORS[operator](node, rules)) {
          const edit = found.text === '' ? withItsLines(source, found) : found;
          const around = edit && functionAround(node, rules);
          // Where the parser is lost, as it can be among macros, an edit may not be what it seems.
          if (!edit || !around || around.hasError) continue;
          const within = { name: nameOf(around) ?? '', line: around.startPosition.row + 1 };
          edits.push({ ...edit, path, operator, within });
        }
      }
      return true;
    });
    return edits;
  });
}
