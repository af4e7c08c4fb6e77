// Evaluates the expressions of GitHub Actions, as far as the repository's files decide them.
import { Mapping, mapStrings } from './draft.ts';

/** Of `matrix`, `env` and the like. */
export type Contexts = Record<string, unknown>;

/** A name that these lack is empty. In any other context it is not known. */
const COMPLETE = ['matrix', 'inputs'];

const TOKEN = /'(?:[^']|'')*'|[\w.*-]+|[=!<>]=|&&|\|\||\S/g;
const EMBEDDED = /\$\{\{(.*?)\}\}/gs;
const MAX_TOKENS = 500;

const textOf = (value: unknown) => (typeof value === 'string' ? value : value === null ? '' : JSON.stringify(value));
const folded = (value: unknown) => textOf(value).toLowerCase();
/** YAML is read with no types, so `false` is a string. */
const isTrue = (value: unknown) => !['', 'false', '0'].includes(textOf(value));

const FUNCTIONS = new Map<string, (...values: unknown[]) => unknown>([
  ['contains', (all, part) => (Array.isArray(all) ? all.map(folded) : folded(all)).includes(folded(part))],
  ['startswith', (text, part) => folded(text).startsWith(folded(part))],
  ['endswith', (text, part) => folded(text).endsWith(folded(part))],
  ['format', (text, ...rest) => textOf(text).replace(/\{(\d+)\}/g, (_all, i: string) => textOf(rest[Number(i)] ?? ''))],
  ['fromjson', (text): unknown => JSON.parse(textOf(text))],
  ['failure', () => false],
  ['cancelled', () => false],
]);

/** Undefined stands for a value that is not known, such as a secret or a step's output. */
export function evaluate(expression: string, contexts: Contexts): unknown {
  const tokens = [...(expression.match(TOKEN) ?? [])];
  const take = (token: string) => tokens[0] === token && tokens.shift() !== undefined;

  function lookUp(first: string): unknown {
    const [context = '', ...keys] = first.split('.');
    while (take('[')) {
      keys.push(textOf(either() ?? ''));
      take(']');
    }
    // The port that a service is published on, where CI lets Docker choose.
    if (context === 'job' && keys.at(-2) === 'ports') return keys.at(-1);
    const value = keys.reduce(
      (found, key) => new Map(Object.entries(Mapping.parse(found))).get(key),
      contexts[context],
    );
    return value ?? (COMPLETE.includes(context) && contexts[context] !== undefined ? null : undefined);
  }

  function call(name: string): unknown {
    const values = [];
    while (tokens.length > 0 && !take(')')) if (!take(',')) values.push(either());
    return values.includes(undefined) ? undefined : FUNCTIONS.get(name.toLowerCase())?.(...values);
  }

  function single(): unknown {
    const token = tokens.shift() ?? '';
    if (token === '!' || token === '(') {
      const value = token === '!' ? single() : either();
      if (token === '(') take(')');
      return token === '!' && value !== undefined ? !isTrue(value) : value;
    }
    if (token.startsWith("'")) return token.slice(1, -1).replaceAll("''", "'");
    if (/^(\d|true$|false$)/.test(token)) return token;
    if (token === 'null') return null;
    return take('(') ? call(token) : lookUp(token);
  }

  function comparison(): unknown {
    const left = single();
    if (!/^([=!]=|[<>]=?)$/.test(tokens[0] ?? '')) return left;
    const operator = tokens.shift();
    const right = single();
    if (left === undefined || right === undefined || (operator !== '==' && operator !== '!=')) return undefined;
    const isEqual = folded(left) === folded(right) || (!isTrue(left) && !isTrue(right));
    return isEqual === (operator === '==');
  }

  /** An operand that decides the result does so even after one that is not known. */
  function chain(operator: string, operand: () => unknown, decides: boolean): unknown {
    let value = operand();
    while (take(operator)) {
      const next = operand();
      if (value === undefined) value = next !== undefined && isTrue(next) === decides ? next : undefined;
      else if (isTrue(value) !== decides) value = next;
    }
    return value;
  }

  const either = (): unknown => chain('||', () => chain('&&', comparison, false), true);
  try {
    return tokens.length > MAX_TOKENS ? undefined : either();
  } catch {
    // `fromJSON` was given something else.
    return undefined;
  }
}

/** Whether a step or a job may run. It does unless its condition is known to be false. */
export function mayRun(condition: string | undefined, contexts: Contexts): boolean {
  const value = condition ? evaluate(condition.replace(EMBEDDED, '($1)'), contexts) : undefined;
  return value === undefined || isTrue(value);
}

/** Fills in every expression that is known. A string that is one expression may become a list or a mapping. */
export function fill(document: unknown, contexts: Contexts): unknown {
  return mapStrings(document, (text) => {
    const [first, ...others] = text.matchAll(EMBEDDED);
    const whole = first?.[0] === text.trim() && others.length === 0 ? evaluate(first[1] ?? '', contexts) : undefined;
    if (typeof whole === 'object' && whole !== null) return whole;
    return text.replace(EMBEDDED, (all, expression: string) => {
      const value = evaluate(expression, contexts);
      return value === undefined ? all : textOf(value);
    });
  });
}

/** Without the variables that need an expression which is not known. */
export function known(variables: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(variables).filter(([, value]) => !value.includes('${{')));
}

/** A script without such expressions. An earlier step may have set a variable, which the shell then has too. */
export function runnable(script: string): string {
  return script.replace(/\$\{\{\s*env\.(\w+)\s*\}\}/g, '${$1}').replace(EMBEDDED, '');
}
