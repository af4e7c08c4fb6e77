import { posix } from 'node:path';
import iconv from 'iconv-lite';
import type { Tree } from '../../core/util/tree.ts';

const REQUIREMENT = /^([A-Za-z0-9][\w.-]*)\s*(\[[\w\s,.-]*\])?\s*(\(?[<>=!~][^;]*|@[^;]*)?(;.*)?$/;

/** What stands in a setup.py may be only a template for them. */
const VERSIONS = /^((===?|[<>!~]=|[<>])v?\d[\w.*+!-]*(,|$))*$/;

/** An address that names its package. A local folder is left out, as the registry's package would be a stranger's. */
const EGG =
  /^(?:(?:-e|--editable)[\s=]*)?["']?(?!(?:\w+\+)?file:)(?:[\w+]+:\/\/|git[+@])\S*[#&]egg=([\w.-]+(?:\[[\w,.-]*\])?)\S*(.*)$/;
const ARCHIVE = /\.(whl|zip|tgz|tar(\.\w+)?)$/;

/** The byte order marks that pip honours. That of UTF-32 comes first, as it begins like that of UTF-16. */
const ENCODINGS = { fffe0000: 'utf-32le', '0000feff': 'utf-32be', fffe: 'utf-16le', feff: 'utf-16be' };

export function extrasOf(text: string): string[] {
  return (
    /^[^[\s;]*\s*\[([^\]]*)\]/
      .exec(text)?.[1]
      ?.split(/\s*,\s*/)
      .filter(Boolean) ?? []
  );
}

/** A `#` within a word, as in an address, starts no comment. */
export function withoutComment(line: string): string {
  return line.replace(/(^|\s)#.*/s, '').trim();
}

/** The lines that name a package. One from a URL is taken from the registry, where it has a date. */
export function toRequirements(lines: readonly string[]): string[] {
  return lines.map(withoutComment).flatMap((line) => {
    const [, egg, afterAddress = ''] = EGG.exec(line) ?? [];
    // An egg's name may end in a version, and options such as `--hash` may follow a requirement.
    const named = egg ? egg.replace(/-(dev|\d+(\.\w+)+)$/, '') + afterAddress : line;
    const [, name, extras = '', versions = '', marker = ''] =
      REQUIREMENT.exec(named.replace(/\s--?[a-z].*/i, '').trim()) ?? [];
    if (!name || ARCHIVE.test(name)) return [];
    const compact = versions.replace(/[\s()]/g, '');
    return [`${name}${extras}${VERSIONS.test(compact) ? compact : ''}${/[%{]/.test(marker) ? '' : marker}`];
  });
}

/** A requirement that holds only where a marker does too. */
export function withMarker(requirement: string, marker: string): string {
  if (!marker) return requirement;
  const [bare = '', own] = requirement.split(';');
  return `${bare}; ${own ? `(${own.trim()}) and (${marker})` : marker}`;
}

export interface Listed {
  requirements: string[];
  /** Those of the project itself, from a line such as `-e .[test]`. */
  extras: string[];
}

/** Reads lines in the format of a requirements file, and the files that they include. */
export async function readLines(tree: Tree, folder: string, text: string, seen = new Set<string>()): Promise<Listed> {
  // A backslash continues any line but a comment.
  const lines = text
    .replace(/\r\n?/g, '\n')
    .replace(/^[ \t]*#.*/gm, '')
    .replaceAll('\\\n', '')
    .split('\n')
    .map(withoutComment);
  const listed = {
    requirements: toRequirements(lines),
    extras: lines.flatMap((line) =>
      extrasOf(/^(?:(?:-e|--editable)[\s=]*)?["']?(?:file:)?(\.\S*)/.exec(line)?.[1] ?? ''),
    ),
  };
  for (const line of lines) {
    const name = /^(?:-r|--requirement)[\s=]*["']?(?:\{toxinidir\}\/)?([^\s"']+)/.exec(line)?.[1];
    const path = name && posix.join(folder, name);
    if (!path || seen.has(path)) continue;
    const included = await readLines(tree, posix.dirname(path), decode(await tree.read(path)), seen.add(path));
    listed.requirements.push(...included.requirements);
    listed.extras.push(...included.extras);
  }
  return listed;
}

function decode(bytes: Buffer = Buffer.alloc(0)): string {
  const start = bytes.toString('hex', 0, 4);
  return iconv.decode(bytes, Object.entries(ENCODINGS).find(([mark]) => start.startsWith(mark))?.[1] ?? 'utf-8');
}
