// Whether one source file imports another, from their paths and the importer's text.
import { posix } from 'node:path';
import { FILE_RULES, type Import, type ImportRules } from '../../../ecosystems/files.ts';
import { escapePattern } from '../../util/text.ts';

function rulesFor(path: string): ImportRules | undefined {
  return FILE_RULES.find((rules) => rules.imports?.files.test(path))?.imports;
}

/** The path by which a file is imported, or undefined if no ecosystem has import rules for it. */
export function moduleOf(path: string): string | undefined {
  const { dir, name } = posix.parse(path);
  const rules = rulesFor(path);
  return rules && (rules.indexFile?.test(name) ? dir : posix.join(dir, name));
}

export function imports(importer: string, text: string, path: string): boolean {
  const rules = rulesFor(importer);
  const module = moduleOf(path);
  if (!rules || rules !== rulesFor(path) || module === undefined) return false;
  return rules.importsIn(text, posix.basename(importer)).some((each) => refersTo(each, importer, module));
}

function refersTo({ kind, path }: Import, importer: string, module: string): boolean {
  switch (kind) {
    case 'relative':
      return posix.join(posix.dirname(importer), path).replace(/\/$/, '') === module;
    case 'from-root':
      return path === module;
    case 'partial':
      return `/${module}`.endsWith(`/${path}`);
    case 'prefixed':
      return path.endsWith(`/${module}`);
  }
}

const IMPORT_START = String.raw`(^|] )[ ${'\t'}]*(import|from|# *include|(pub[^ ]* )?mod)|(require|import) *\(|from *["']`;

/** A POSIX extended pattern for the lines that could import something with one of these names in its path. */
export function importPattern(words: readonly string[]): string {
  const names = `(${words.map(escapePattern).join('|')})`;
  // The last two are a line in one of Go's blocks of imports, and in one of Python's.
  return `(${IMPORT_START})(.*[ ./"'<(])?${names}([ ./"',;)]|$)|/${names}(/[^ ]*)?"( *//.*)?$|^ +${names}( as .*)?,?$`;
}
