import { JOBS } from './build-system.ts';

export interface Rule {
  prerequisites: string[];
  recipe: string[];
}

export interface Makefile {
  rules: Map<string, Rule>;
}

const SAME_HEADERS = `git diff --quiet HEAD -- ':/*.h' ':/*.hh' ':/*.hpp' ':/*.inc'`;
/** Hand-written rules often leave headers out, so a change to one remakes everything. */
export const IF_HEADER_CHANGED = `$(${SAME_HEADERS} || echo -B)`;

const WROTE_DEPENDENCIES = `git ls-files --others ':/*.d' | grep . > /dev/null`;
const TOUCH_SOURCES = `git ls-files -z ':/*.c' ':/*.cc' ':/*.cpp' ':/*.cxx' | xargs -0r touch -c`;
/** Brings the default target up to date. A build that wrote dependency files knows its own headers. */
export const REMAKE = `(${WROTE_DEPENDENCIES} || ${SAME_HEADERS} || ${TOUCH_SOURCES}) && make ${JOBS}`;

const ASSIGNMENT = /^(?:export\s+|override\s+)?([\w.-]+)\s*([:+?]*)=\s*(.*)$/;
/** Variables that refer to each other can grow without end. */
const MAX_EXPANSION = 20_000;

/** Reads rules and plain variables. Functions expand to nothing, and both sides of a condition count. */
export function parseMakefile(text: string): Makefile {
  const variables = new Map<string, string>();
  const rules = new Map<string, Rule>();
  function expand(value: string): string {
    let expanded = value;
    for (let depth = 0; depth < 8 && expanded.length < MAX_EXPANSION; depth++) {
      expanded = expanded.replace(
        /\$[({]([^(){}]*)[)}]/g,
        (_all, name: string) => variables.get(name)?.slice(0, 2000) ?? '',
      );
    }
    return expanded;
  }
  const wordsOf = (value: string) => expand(value).split(/\s+/).filter(Boolean);

  let current: [string, Rule][] = [];
  for (const line of text.replace(/\\\r?\n/g, ' ').split(/\r?\n/)) {
    if (line.startsWith('\t')) {
      for (const [target, { recipe }] of current) recipe.push(expand(line.trim()).replaceAll('$@', target));
      continue;
    }
    const bare = line.replace(/#.*/, '').trim();
    const [, name, operator, value = ''] = ASSIGNMENT.exec(bare) ?? [];
    if (name && !(operator === '?' && variables.has(name))) {
      variables.set(name, operator === '+' ? `${variables.get(name) ?? ''} ${value}` : value);
    }
    const [, targets, prerequisites = ''] = (!name && /^([^:=]+)::?([^=]*)$/.exec(bare)) || [];
    if (!targets) continue;
    current = wordsOf(targets).map((target) => [target, rules.get(target) ?? { prerequisites: [], recipe: [] }]);
    for (const [target, rule] of current) {
      rule.prerequisites.push(...wordsOf(prerequisites.replace(/;.*/, '')));
      rules.set(target, rule);
    }
  }
  return { rules };
}

/** A target and all that it needs. */
export function reachedFrom({ rules }: Makefile, target: string): Set<string> {
  const reached = new Set([target]);
  for (const name of reached)
    for (const prerequisite of rules.get(name)?.prerequisites ?? []) reached.add(prerequisite);
  return reached;
}
