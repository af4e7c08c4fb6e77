import type { DocComment, FileRules, Import } from '../file-rules.ts';

const SOURCE = /\.rs$/;
const MODULE = /((?:#\[[^\]]*\]\s*)*)(?:pub(?:\([^)]*\))?\s+)?mod\s+(\w+)\s*;/g;
const DOC_COMMENT = /(?:^[ \t]*\/\/[/!].*\r?\n)+/gm;
const DOCUMENTED_ITEM =
  /^(?:\s*(?:#\[.*|\/\/.*)\r?\n)*.*?\b(?:fn|struct|enum|trait|mod|type|union|macro_rules!|(?:const|static)(?! +(?:fn|unsafe)\b))\s+(\w+)/;
const EXAMPLE = /(```|~~~)[^]*?\1/g;

/** The value of `NEXTEST_EXECUTION_MODE` under nextest. The runner then starts each test in a process of its own. */
export const PROCESS_PER_TEST = 'process-per-test';

export const isRustSource = (path: string) => SOURCE.test(path);

export const files = {
  languages: { rust: { extensions: ['.rs'] } },
  manifests: ['Cargo.toml'],
  runners: ['cargo-test', 'cargo-doc'],
  tests: { files: [/^tests\.rs$|._test\.rs$/], ambiguousFiles: /_test\.rs$/ },
  hookFiles: [/(?:^|\/)\.cargo\//],
  imports: { files: SOURCE, indexFile: /^mod$/, importsIn },
  doctests: { files: SOURCE, commentsIn },
  inlineTestFiles: SOURCE,
} as const satisfies FileRules;

/** The modules that a file declares, but for those that only tests compile. */
function importsIn(source: string, fileName: string): Import[] {
  const folder = /^(?:lib|main|mod)\.rs$/.test(fileName) ? '.' : fileName.replace(SOURCE, '');
  return [...source.matchAll(MODULE)]
    .filter(([, attributes = '']) => !/cfg\((?:all\(.*)?\btest\b/.test(attributes))
    .map(([, , name = '']) => ({ kind: 'relative', path: `${folder}/${name}` }));
}

function commentsIn(source: string): DocComment[] {
  return [...source.matchAll(DOC_COMMENT)].map(({ 0: text, index: start }) => {
    const isAboutModule = text.trimStart().startsWith('//!');
    const item = isAboutModule ? undefined : DOCUMENTED_ITEM.exec(source.slice(start + text.length));
    return { name: item?.[1] ?? '', start, text, examples: text.match(EXAMPLE) ?? [] };
  });
}
