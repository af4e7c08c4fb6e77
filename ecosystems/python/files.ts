import type { DocComment, FileRules, Import } from '../file-rules.ts';

const IMPORT = /^[ \t]*(?:from +(\.*)([\w.]*) +)?import +(\([^)]*\)|[^#\n]*)/gm;
const NAME_OR_STRING = /^[ \t]*(?:async +)?(?:def|class) +(\w+)|[rRuU]?("""|''')(?:\\[^]|[^\\])*?\2/gm;
const EXAMPLE = /^[ \t]*>>>.*(?:\r?\n[ \t]*\S.*)*/gm;

export const files = {
  languages: { python: { extensions: ['.py'], aliases: ['py'] } },
  manifests: ['pyproject.toml', 'setup.py', 'setup.cfg'],
  needsNoManifest: true,
  runners: ['pytest', 'unittest'],
  tests: {
    files: [/^(?:conftest\.py|pytest\.ini|tests\.py)$|._test\.py$|^test_.+\.py$/],
    ambiguousFiles: /^test_.+\.py$|_test\.py$/,
  },
  neverDocs: /^requirements.*\.txt$/,
  hookFiles: [
    /(?:^|\/)(?:pyproject\.toml|setup\.cfg|tox\.ini|\.?pytest\.(?:ini|toml)|(?:site|user)customize\.py|[^/]+\.pth)$/,
    /(?:^|\/)(?:[^/]+\.(?:egg|dist)-info|__pycache__|(?:site|user)customize)\//,
  ],
  shadowsRunner,
  imports: { files: /\.py$/, indexFile: /^__init__$/, importsIn },
  doctests: { files: /\.py$/, commentsIn: docstringsIn, isDoctest },
} as const satisfies FileRules;

/** Python looks for a module in the working folder before it looks among the installed packages. */
function shadowsRunner(path: string, basePaths: ReadonlySet<string>): boolean {
  const name = /^(?:pytest|_pytest|pluggy)(?=\.py$|\/)/.exec(path)?.[0];
  return name !== undefined && !basePaths.has(`${name}.py`) && !basePaths.has(`${name}/__init__.py`);
}

function importsIn(source: string): Import[] {
  return [...source.matchAll(IMPORT)].flatMap(([, dots = '', from = '', list = '']) => {
    const names = [...list.matchAll(/(?:^|[,(])\s*([\w.]+)/g)].map(([, name = '']) => name);
    return [...names, ''].flatMap((name) => withParents(dots.length, `${from}.${name}`));
  });
}

/** Importing a module also imports each package above it. `level` is the number of leading dots. */
function withParents(level: number, module: string): Import[] {
  const parts = module.split('.').filter(Boolean);
  return parts.map((_part, i) => {
    const path = parts.slice(0, i + 1).join('/');
    if (level > 0) return { kind: 'relative', path: '../'.repeat(level - 1) + path };
    return { kind: i > 0 ? 'partial' : 'from-root', path };
  });
}

/** A docstring is the first triple-quoted string of the file, or the first after a `def` or `class`. */
function docstringsIn(source: string): DocComment[] {
  const docstrings: DocComment[] = [];
  let owner: string | undefined = '';
  for (const { 0: text, 1: name, index: start } of source.matchAll(NAME_OR_STRING)) {
    if (name === undefined && owner !== undefined) {
      docstrings.push({ name: owner, start, text, examples: text.slice(0, -3).match(EXAMPLE) ?? [] });
    }
    owner = name;
  }
  return docstrings;
}

/** pytest names a doctest by the dotted path of what it documents. */
function isDoctest(path: string, title: string): boolean {
  const module = /([^/]+?)(?:\/__init__)?\.py$/.exec(path)?.[1];
  return (
    module !== undefined && !title.includes('[') && !/^test[^.]*$/.test(title) && title.split('.').includes(module)
  );
}
