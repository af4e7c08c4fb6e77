// setup.py is a program. What it states in literals, under no condition, is read here; the task layer asks it for the rest.
import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/python';
import { unique } from '../../core/util/text.ts';

/** Undefined where only running the program would tell. A list holds just the strings that are known. */
type Value = string | string[] | Table | undefined;
type Table = Map<string, Value>;

/** Stands in a string for a part that is computed. */
const UNKNOWN = '{}';
/** A script can double a string on each line. */
const LONGEST_STRING = 100_000;
const ESCAPES: Record<string, string | undefined> = {
  n: '\n',
  r: '\r',
  t: '\t',
  '\n': '',
  '"': '"',
  "'": "'",
  '\\': '\\',
};

export class SetupScript {
  readonly #text: string;
  readonly #uncalled = new Map<string, SyntaxNode>();
  readonly #returned: Table = new Map();
  #arguments: Table = new Map();

  constructor(text = '') {
    // The parser fails at `with (a / b).open() as c`, unless another value comes first.
    this.#text = text.replace(/\r\n?/g, '\n').replace(/^([ \t]*with) \((?=\S)/gm, '$1 _, (');
    this.#run(parser.parse(this.#text).topNode, new Map());
  }

  /** The strings in the value of an argument of `setup`. */
  strings(argument: string): string[] {
    return linesIn(this.#arguments.get(argument));
  }

  /** The strings under each key of a dictionary. */
  table(argument: string): Map<string, string[]> {
    return new Map([...asTable(this.#arguments.get(argument))].map(([key, value]) => [key, linesIn(value)]));
  }

  #source(node: SyntaxNode | undefined): string {
    return node ? this.#text.slice(node.from, node.to) : '';
  }

  #run(node: SyntaxNode | undefined, scope: Table): void {
    const parts = partsOf(node);
    const [first, second, third] = parts;
    switch (node?.name) {
      case 'Script':
      case 'Body':
      case 'StatementGroup':
        for (const part of parts) this.#run(part, scope);
        break;
      // A handler runs only if something fails.
      case 'TryStatement':
      case 'WithStatement':
        for (const body of parts.filter((part, i) => part.name === 'Body' && !isHandler(parts, i)))
          this.#run(body, scope);
        break;
      case 'IfStatement':
        if (/^__name__\s*==\s*['"]__main__['"]$/.test(this.#source(second))) this.#run(third, scope);
        else this.#branch(parts, scope);
        break;
      case 'FunctionDefinition':
        this.#uncalled.set(this.#source(second), node);
        break;
      case 'AssignStatement': {
        const value = parts.at(-2)?.name === 'AssignOp' ? this.#value(parts.at(-1), scope) : undefined;
        for (const target of parts.filter((_, i) => i === 0 || parts[i + 1]?.name === 'AssignOp')) {
          this.#assign(target, parts[1]?.name === ',' ? undefined : value, scope);
        }
        break;
      }
      case 'UpdateStatement':
        if (this.#source(second) === '+=') this.#assign(first, this.#sum(first, third, scope), scope);
        break;
      case 'ExpressionStatement':
        this.#value(first, scope);
        break;
      case 'ReturnStatement': {
        const value = this.#value(second, scope);
        scope.set('return', scope.has('return') ? common(scope.get('return'), value) : value);
      }
    }
  }

  /** Keeps what holds whichever branch is taken. */
  #branch(parts: SyntaxNode[], scope: Table): void {
    const outcomes = parts
      .filter(({ name }) => name === 'Body')
      .map((body) => {
        const copy = new Map(scope);
        this.#run(body, copy);
        return copy;
      });
    if (!parts.some(({ name }) => name === 'else')) outcomes.push(new Map(scope));
    for (const name of new Set(outcomes.flatMap((each) => [...each.keys()]))) {
      const values = outcomes.map((each) => each.get(name));
      scope.set(
        name,
        values.reduce((a, b) => common(a, b)),
      );
    }
  }

  #assign(target: SyntaxNode | undefined, value: Value, scope: Table): void {
    if (target?.name === 'VariableName') scope.set(this.#source(target), value);
    if (target?.name !== 'MemberExpression') return;
    const [owner] = partsOf(target);
    const key = this.#keyOf(target, scope);
    if (key !== undefined) this.#assign(owner, new Map(asTable(this.#value(owner, scope))).set(key, value), scope);
  }

  #keyOf(member: SyntaxNode, scope: Table): string | undefined {
    const [, index] = partsOf(member.getChild('Subscript') ?? undefined);
    const key = this.#value(index, scope);
    return typeof key === 'string' ? key : undefined;
  }

  #value(node: SyntaxNode | undefined, scope: Table): Value {
    const parts = partsOf(node);
    const [first, second, third] = parts;
    switch (node?.name) {
      case 'String':
      case 'FormatString':
        return this.#string(node);
      case 'ContinuedString':
        return parts.map((part) => this.#string(part)).join('');
      case 'VariableName':
        return scope.get(this.#source(node));
      case 'ParenthesizedExpression':
        return this.#value(second, scope);
      case 'ArrayExpression':
      case 'TupleExpression':
      case 'SetExpression':
        return unique(parts.flatMap((part) => asList(this.#value(part, scope))));
      case 'DictionaryExpression':
        return this.#entries(parts, scope);
      case 'ConditionalExpression':
        return common(this.#value(first, scope), this.#value(parts.at(-1), scope));
      case 'BinaryExpression':
        if (this.#source(second) === '%') return this.#value(first, scope);
        return this.#source(second) === '+' ? this.#sum(first, third, scope) : undefined;
      case 'MemberExpression':
        return asTable(this.#value(first, scope)).get(this.#keyOf(node, scope) ?? UNKNOWN);
      case 'CallExpression':
        return this.#call(first, partsOf(second), scope);
      default:
        return undefined;
    }
  }

  #string(node: SyntaxNode): string {
    const [, prefix = '', , content = ''] = /^(\w*)("""|'''|"|')(.*)\2$/s.exec(this.#source(node)) ?? [];
    return /r/i.test(prefix) ? content : content.replace(/\\(.)/gs, (escape, sign: string) => ESCAPES[sign] ?? escape);
  }

  #sum(left: SyntaxNode | undefined, right: SyntaxNode | undefined, scope: Table): Value {
    const terms = [this.#value(left, scope), this.#value(right, scope)];
    if (terms.some(Array.isArray)) return unique(terms.flatMap(asList));
    if (!terms.some((term) => typeof term === 'string')) return undefined;
    const text = terms.map((term) => (typeof term === 'string' ? term : UNKNOWN)).join('');
    return text.length > LONGEST_STRING ? undefined : text;
  }

  /** The entries of a dictionary, or the named arguments of a call. */
  #entries(parts: SyntaxNode[], scope: Table): Table {
    const table: Table = new Map();
    for (const [i, part] of parts.entries()) {
      if (part.name === '**')
        for (const [key, value] of asTable(this.#value(parts[i + 1], scope))) table.set(key, value);
      if (part.name !== ':' && part.name !== 'AssignOp') continue;
      const key = part.name === ':' ? this.#value(parts[i - 1], scope) : this.#source(parts[i - 1]);
      if (typeof key === 'string') table.set(key, this.#value(parts[i + 1], scope));
    }
    return table;
  }

  #call(callee: SyntaxNode | undefined, parts: SyntaxNode[], scope: Table): Value {
    const isMethod = callee?.name === 'MemberExpression';
    const name = this.#source(isMethod ? partsOf(callee).at(-1) : callee);
    const owner = isMethod ? partsOf(callee)[0] : undefined;
    const self = this.#value(owner, scope);
    const given = parts[2]?.name === ',' || parts[2]?.name === ')' ? this.#value(parts[1], scope) : undefined;
    const named = this.#entries(parts, scope);

    if (/(^|_)setup$/.test(name) && named.size > 0) this.#arguments = new Map([...this.#arguments, ...named]);
    if (name === 'append' || name === 'extend') this.#assign(owner, unique([self, given].flatMap(asList)), scope);
    if (name === 'update') this.#assign(owner, new Map([...asTable(self), ...asTable(given), ...named]), scope);
    if (typeof self === 'string') return stringMethod(self, name, given);
    if (isMethod) return undefined;
    if (name === 'dict') return new Map([...asTable(given), ...named]);
    if (['list', 'tuple', 'set', 'sorted'].includes(name)) return Array.isArray(given) ? given : undefined;
    return this.#resultOf(name, scope);
  }

  /** A function of the script runs once, as its parameters count as unknown. */
  #resultOf(name: string, scope: Table): Value {
    const definition = this.#uncalled.get(name);
    if (definition) {
      this.#uncalled.delete(name);
      const local = new Map(scope);
      const parameters = definition.getChild('ParamList')?.getChildren('VariableName') ?? [];
      for (const hidden of ['return', ...parameters.map((each) => this.#source(each))]) local.delete(hidden);
      this.#run(definition.getChild('Body') ?? undefined, local);
      this.#returned.set(name, local.get('return'));
    }
    return this.#returned.get(name);
  }
}

function partsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  for (let part = node?.firstChild; part; part = part.nextSibling) if (part.name !== 'Comment') parts.push(part);
  return parts;
}

function isHandler(parts: SyntaxNode[], at: number): boolean {
  return parts.slice(0, at).findLast(({ name }) => /^(try|except|else|finally)$/.test(name))?.name === 'except';
}

function stringMethod(text: string, name: string, given: Value): Value {
  if (name === 'format') return text;
  if (name === 'strip') return text.trim();
  if (name === 'splitlines') return text.split('\n');
  if (name === 'split') return text.split(typeof given === 'string' ? given : /\s+/);
  if (name !== 'join' || !Array.isArray(given)) return undefined;
  const length = given.reduce((sum, each) => sum + each.length + text.length, 0);
  return length > LONGEST_STRING ? undefined : given.join(text);
}

/** What two values share. Three levels reach the lists of `extras_require` in a dictionary of arguments. */
function common(a: Value, b: Value, levels = 3): Value {
  if (a === b) return a;
  if (Array.isArray(a) && Array.isArray(b)) return a.filter((each) => b.includes(each));
  if (!(a instanceof Map && b instanceof Map) || levels === 0) return undefined;
  return new Map([...a].map(([key, value]) => [key, common(value, b.get(key), levels - 1)]));
}

function asList(value: Value): string[] {
  return typeof value === 'string' ? [value] : Array.isArray(value) ? value : [];
}

function asTable(value: Value): Table {
  return value instanceof Map ? value : new Map<string, Value>();
}

function linesIn(value: Value): string[] {
  return asList(value).flatMap((text) => text.split('\n'));
}
