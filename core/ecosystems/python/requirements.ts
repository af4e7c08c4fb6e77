import { posix } from 'node:path';
import { readText, type Tree } from '../../tree.ts';

const REQUIREMENT = /^([A-Za-z0-9][\w.-]*)\s*(\[[\w\s,.-]*\])?\s*(\(?[<>=!~][^;]*|@[^;]*)?(;.*)?$/;

/** What stands in a setup.py may be only a template for them. */
const VERSIONS = /^((===?|[<>!~]=|[<>])v?\d[\w.*+!-]*(,|$))*$/;

/** Packages are one whatever their letter case and separators. */
export function normalName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

export function nameOf(requirement: string): string {
  return normalName(/^[\w.-]+/.exec(requirement)?.[0] ?? '');
}

export function extrasOf(text: string): string[] {
  return (
    /^[^[\s;]*\s*\[([^\]]*)\]/
      .exec(text)?.[1]
      ?.split(/\s*,\s*/)
      .filter(Boolean) ?? []
  );
}

/** The lines that name a package. One from a URL is taken from the registry, where it has a date. */
export function toRequirements(lines: readonly string[]): string[] {
  return lines.flatMap((line) => {
    const bare = /#egg=([\w.-]+)/.exec(line)?.[1] ?? line.replace(/(^|\s)(#|--hash).*/s, '').trim();
    const [, name, extras = '', versions = '', marker = ''] = REQUIREMENT.exec(bare) ?? [];
    const compact = versions.replace(/[\s()]/g, '');
    return name ? [`${name}${extras}${VERSIONS.test(compact) ? compact : ''}${/[%{]/.test(marker) ? '' : marker}`] : [];
  });
}

/** Without its versions, so that the date alone decides. */
export function unpinned(requirement: string): string {
  return requirement.replace(/^([^;<>=!~]*)[^;]*/, '$1');
}

export interface Listed {
  requirements: string[];
  /** Those of the project itself, from a line such as `-e .[test]`. */
  extras: string[];
}

/** Reads lines in the format of a requirements file, and the files that they include. */
export async function readLines(tree: Tree, folder: string, text: string, seen = new Set<string>()): Promise<Listed> {
  const lines = text.replace(/\\\r?\n/g, ' ').split(/\r?\n|\r/);
  const listed = {
    requirements: toRequirements(lines),
    extras: lines.flatMap((line) => extrasOf(/^\s*(?:-e\s*)?(?:file:)?(\.\S*)/.exec(line)?.[1] ?? '')),
  };
  for (const line of lines) {
    const name = /^\s*(?:-r|--requirement)[\s=]*(?:\{toxinidir\}\/)?(\S+)/.exec(line)?.[1];
    const path = name && posix.join(folder, name);
    if (!path || seen.has(path)) continue;
    const included = await readLines(tree, posix.dirname(path), (await readText(tree, path)) ?? '', seen.add(path));
    listed.requirements.push(...included.requirements);
    listed.extras.push(...included.extras);
  }
  return listed;
}

/** A Poetry constraint as a standard one. Alternatives, which the standard lacks, give no constraint. */
export function fromPoetry(constraint: string): string {
  if (constraint.includes('|')) return '';
  const parts = constraint
    .replace(/([<>=!~^])\s+/g, '$1')
    .split(/[\s,]+/)
    .filter((part) => part !== '' && part !== '*');
  const converted = parts.map((part) => {
    const [, operator = '', version = ''] = /^(\^|~(?!=)|)(.*)$/.exec(part) ?? [];
    if (!operator) return /^\d/.test(version) ? `==${version}` : version.replace(/^=(?!=)/, '==');
    const numbers = version.split('.').map((each) => parseInt(each));
    const firstNonZero = numbers.findIndex((number) => number > 0);
    const raised = Math.min(operator === '~' ? 1 : firstNonZero < 0 ? Infinity : firstNonZero, numbers.length - 1);
    return `>=${version},<${[...numbers.slice(0, raised), (numbers[raised] ?? 0) + 1].join('.')}`;
  });
  return converted.join(',');
}
