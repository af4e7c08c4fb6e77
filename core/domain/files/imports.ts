// Whether one source file imports another, from their paths and the importer's text.
import { posix } from 'node:path';
import { captures, escapePattern } from '../../util/text.ts';

interface Language {
  files: RegExp;
  /** A file with this name, less its suffix, is imported by its folder's. */
  index: RegExp;
  imports(importer: string, text: string, module: string): boolean;
}

const endsIn = (path: string, end: string) => `/${path}`.endsWith(`/${end}`);
const besides = (importer: string, ...parts: string[]) =>
  posix.join(posix.dirname(importer), ...parts).replace(/\/$/, '');

const LANGUAGES: Language[] = [
  {
    files: /\.[cm]?[jt]sx?$/,
    index: /^index$/,
    imports: (importer, text, module) =>
      captures(text, /\b(?:require|import|from)\s*\(?\s*['"`]([^'"`\n]+)/g)
        .map((name) => name.replace(/\.[cm]?[jt]sx?$/, '').replace(/\/index$/, ''))
        .some((name) =>
          name.startsWith('.')
            ? besides(importer, name) === module
            : /^[@~#]\/.+\//.test(name) && endsIn(module, name.slice(2)),
        ),
  },
  { files: /\.py$/, index: /^__init__$/, imports: (importer, text, module) => pythonImports(importer, text, module) },
  {
    files: /\.go$/,
    index: /./,
    imports: (_importer, text, module) =>
      captures(text, /^(?:import)?\s*(?:[\w.]+\s+)?"([^"\s]+)"\s*(?:\/\/.*)?$/gm).some((name) =>
        name.endsWith(`/${module}`),
      ),
  },
  {
    files: /\.rs$/,
    index: /^mod$/,
    imports(importer, text, module) {
      const folder = /(?:^|\/)(?:lib|main|mod)\.rs$/.test(importer) ? posix.dirname(importer) : importer.slice(0, -3);
      return [...text.matchAll(/((?:#\[[^\]]*\]\s*)*)(?:pub(?:\([^)]*\))?\s+)?mod\s+(\w+)\s*;/g)].some(
        ([, attributes = '', name = '']) =>
          !/cfg\((?:all\(.*)?\btest\b/.test(attributes) && posix.join(folder, name) === module,
      );
    },
  },
  {
    // A header stands for the source file of the same name too.
    files: /\.(?:c|cc|cpp|cxx|h|hh|hpp|hxx)$/,
    index: /^$/,
    imports: (importer, text, module) =>
      captures(text, /^\s*#\s*include\s*["<]([^">]+)\.\w+[">]/gm).some(
        (name) => besides(importer, name) === module || (name.includes('/') && endsIn(module, name)),
      ),
  },
];

function pythonImports(importer: string, text: string, module: string): boolean {
  const statements = text.matchAll(/^[ \t]*(?:from +(\.*)([\w.]*) +)?import +(\([^)]*\)|[^#\n]*)/gm);
  return [...statements].some(([, dots = '', from = '', names = '']) =>
    [...captures(names, /(?:^|[,(])\s*([\w.]+)/g), ''].some((name) => {
      const parts = `${from}.${name}`.split('.').filter(Boolean);
      // Importing a module imports each package above it.
      return parts.some((_part, i) => {
        const path = parts.slice(0, i + 1).join('/');
        if (dots) return besides(importer, '../'.repeat(dots.length - 1), path) === module;
        return i > 0 ? endsIn(module, path) : path === module;
      });
    }),
  );
}

function languageOf(path: string): Language | undefined {
  return LANGUAGES.find(({ files }) => files.test(path));
}

/** The path by which a file is imported, or undefined if it is in none of these languages. */
export function moduleOf(path: string): string | undefined {
  const { dir, name } = posix.parse(path);
  const language = languageOf(path);
  return language && (language.index.test(name) ? dir : posix.join(dir, name));
}

export function imports(importer: string, text: string, path: string): boolean {
  const language = languageOf(path);
  const module = moduleOf(path);
  return (
    language === languageOf(importer) && module !== undefined && Boolean(language?.imports(importer, text, module))
  );
}

const IMPORT_START = String.raw`(^|] )[ ${'\t'}]*(import|from|# *include|(pub[^ ]* )?mod)|(require|import) *\(|from *["']`;

/** A POSIX extended pattern for the lines that could import something with one of these names in its path. */
export function importPattern(words: readonly string[]): string {
  const names = `(${words.map(escapePattern).join('|')})`;
  // The last two are a line in one of Go's blocks of imports, and in one of Python's.
  return `(${IMPORT_START})(.*[ ./"'<(])?${names}([ ./"',;)]|$)|/${names}(/[^ ]*)?"( *//.*)?$|^ +${names}( as .*)?,?$`;
}
