// Poetry has a syntax of its own for versions and conditions. These functions give the standard one.

/** A constraint's alternatives, each as standard clauses that must all hold. */
function alternativesOf(constraint: string): string[][] {
  return constraint.split(/\|\|?/).map((alternative) =>
    alternative
      .replace(/([<>=!~^])\s+/g, '$1')
      .split(/[\s,]+/)
      .map((part) => part.replace(/^([<>=!~^]*)v/, '$1').replace(/(\.[x*])+$/i, '.*'))
      .filter((part) => !/^([x*](\.\*)?)?$/i.test(part))
      .flatMap(clausesOf),
  );
}

function clausesOf(part: string): string[] {
  // The standard's `~=` needs two numbers.
  if (/^~=\d+$/.test(part)) return clausesOf(part.replace('=', ''));
  const [, operator = '', version = ''] = /^(\^|~(?!=)|)(.*)$/.exec(part) ?? [];
  if (!operator) return [/^\d/.test(version) ? `==${version}` : version.replace(/^=(?!=)/, '==')];
  const numbers = (/^\d+(\.\d+)*/.exec(version)?.[0] ?? '0').split('.').map(Number);
  const firstNonZero = numbers.findIndex((number) => number > 0);
  const raised = Math.min(operator === '~' ? 1 : firstNonZero < 0 ? Infinity : firstNonZero, numbers.length - 1);
  return [`>=${version}`, `<${[...numbers.slice(0, raised), (numbers[raised] ?? 0) + 1].join('.')}`];
}

/** A package's versions. Alternatives, which the standard lacks, give no constraint. */
export function fromPoetry(constraint: string): string {
  const [only = [], ...others] = alternativesOf(constraint);
  return others.length > 0 ? '' : only.join(',');
}

/** The Pythons that a project runs on, with `||` between alternatives. Here `3.8` stands for all its patch releases. */
export function pythonRangeOf(constraint: string): string {
  return alternativesOf(constraint)
    .map((clauses) => clauses.join(',').replace(/^==\d+(\.\d+)?$/, '$&.*'))
    .join(' || ');
}

interface Conditions {
  python?: string;
  platform?: string;
  markers?: string;
}

/** The marker that says when a dependency is needed. It is empty for one that always is. */
export function markerOf({ python = '', platform = '', markers }: Conditions): string {
  const platforms = platform
    .split(/\|\|?/)
    .map((each) => [...each.matchAll(/(!=)?\s*([\w.-]+)/g)])
    .map((clauses) => clauses.map(([, operator = '==', name = '']) => `sys_platform ${operator} "${name}"`));
  const pythons = alternativesOf(python).map((clauses) => clauses.flatMap(pythonCondition));
  return [anyOf(pythons), anyOf(platforms), markers && `(${markers})`].filter(Boolean).join(' and ');
}

/** `python_version` has two numbers, so it cannot tell 3.8.1 from 3.8.0, which `>3.8` and `<=3.8` do. */
function pythonCondition(clause: string): string[] {
  const [, operator = '', version] = /^([<>=!~]+)(\d.*)$/.exec(clause) ?? [];
  if (!version) return [];
  const bound = ['==', '!='].includes(operator) ? version : version.replace('.*', '');
  const isByLine = /^\d+(\.\d+)?$/.test(bound) && ['>=', '<', '==', '~='].includes(operator);
  return [`${isByLine ? 'python_version' : 'python_full_version'} ${operator} "${bound}"`];
}

function anyOf(alternatives: string[][]): string {
  if (alternatives.some((conditions) => conditions.length === 0)) return '';
  const marker = alternatives.map((conditions) => conditions.join(' and ')).join(' or ');
  return alternatives.length > 1 ? `(${marker})` : marker;
}
