// Reads which commands a Makefile's targets run. Conditions, functions and included files are passed over.
import type { Variables } from './draft.ts';

interface Rule {
  prerequisites: string[];
  lines: string[];
}

const VARIABLE = /^(export +)?([\w.-]+) *([:?+]*)= *(.*)$/;
const RULE = /^([^\s:=#][^:=#]*?)::?(?!=)([^=#;]*)$/;
/** With no other reference inside it. */
const REFERENCE = /\$(?:\(([^()$]*)\)|\{([^{}$]*)\})/g;
const MAX_ROUNDS = 8;
const MAX_LENGTH = 10_000;
const DOLLAR = '\uE002';

/**
 * The lines of these targets, or else of the first, after those of their prerequisites. `given` are the variables on the
 * command line.
 */
export function recipeOf(makefile: string, targets: readonly string[], env: Variables, given: Variables) {
  const variables = new Map(Object.entries({ MAKE: 'make', CURDIR: '.', ...env, ...given }));
  const exported: string[] = [];
  const rules = new Map<string, Rule>();

  function expand(text: string): string {
    let result = text;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      result = result
        .replaceAll('$$', DOLLAR)
        .replace(REFERENCE, (_all, a?: string, b?: string) => variables.get(a ?? b ?? '') ?? '')
        .slice(0, MAX_LENGTH);
    }
    return result.replaceAll(DOLLAR, '$');
  }
  const wordsOf = (text: string) => expand(text).split(/\s+/).filter(Boolean);

  let current: Rule[] = [];
  for (const line of makefile.replace(/\\\r?\n\s*/g, ' ').split(/\r?\n/)) {
    if (line.startsWith('\t')) {
      for (const rule of current) rule.lines.push(line.replace(/^[\s@+-]+/, ''));
      continue;
    }
    const bare = line.replace(/\s*#.*/, '');
    const [, isExported, name, operator, value = ''] = VARIABLE.exec(bare) ?? [];
    const [, names, prerequisites = ''] = RULE.exec(bare) ?? [];
    if (name) {
      if (isExported) exported.push(name);
      if (name in given || (operator === '?' && variables.has(name))) continue;
      const text = operator === ':' ? expand(value) : value;
      variables.set(name, operator === '+' ? `${variables.get(name) ?? ''} ${text}` : text);
    } else if (names) {
      current = wordsOf(names).map((target) => {
        const rule = rules.get(target) ?? { prerequisites: [], lines: [] };
        rule.prerequisites.push(...wordsOf(prerequisites));
        rules.set(target, rule);
        return rule;
      });
    }
  }

  const made = new Set<string>();
  function linesOf(target: string): string[] {
    const rule = made.has(target) ? undefined : rules.get(target);
    made.add(target);
    return rule
      ? [...rule.prerequisites.flatMap(linesOf), ...rule.lines.map((line) => expand(line).replace(/^[\s@]+/, ''))]
      : [];
  }
  const first = [...rules.keys()].filter((name) => !/^\.|%/.test(name)).slice(0, 1);
  return {
    lines: (targets.length > 0 ? targets : first).flatMap(linesOf),
    env: { ...env, ...Object.fromEntries(exported.map((name) => [name, expand(`$(${name})`)])), ...given },
  };
}
