// Doctests stand among the code that a solution changes, so they are told from it by their text.
import { groupBy } from '../util/groups.ts';
import { unique } from '../util/text.ts';

interface Doc {
  /** Of the function or type that it describes. Empty for a module. */
  name: string;
  start: number;
  text: string;
  /** Its examples without their indentation. Empty if it has none. */
  examples: string;
}

const PYTHON_NAME_OR_STRING = /^[ \t]*(?:async +)?(?:def|class) +(\w+)|[rRuU]?("""|''')(?:\\[^]|[^\\])*?\2/gm;
const PYTHON_EXAMPLE = /^[ \t]*>>>.*(?:\r?\n[ \t]*\S.*)*/gm;
const RUST_DOC = /(?:^[ \t]*\/\/[/!].*\r?\n)+/gm;
const RUST_ITEM =
  /^(?:\s*(?:#\[.*|\/\/.*)\r?\n)*.*?\b(?:fn|struct|enum|trait|mod|type|union|macro_rules!|(?:const|static)(?! +(?:fn|unsafe)\b))\s+(\w+)/;
const RUST_EXAMPLE = /(```|~~~)[^]*?\1/g;

function examplesIn(text: string, pattern: RegExp): string {
  return (text.match(pattern) ?? []).join('\n').replace(/^\s+|\s+$/gm, '');
}

function pythonDocs(source: string): Doc[] {
  const docs: Doc[] = [];
  let owner: string | undefined = '';
  for (const { 0: text, 1: name, index: start } of source.matchAll(PYTHON_NAME_OR_STRING)) {
    if (name === undefined && owner !== undefined) {
      docs.push({ name: owner, start, text, examples: examplesIn(text.slice(0, -3), PYTHON_EXAMPLE) });
    }
    owner = name;
  }
  return docs;
}

function rustDocs(source: string): Doc[] {
  return [...source.matchAll(RUST_DOC)].map(({ 0: text, index: start }) => {
    const item = text.trimStart().startsWith('//!') ? undefined : RUST_ITEM.exec(source.slice(start + text.length));
    return { name: item?.[1] ?? '', start, text, examples: examplesIn(text, RUST_EXAMPLE) };
  });
}

function docsIn(path: string, source: string): Doc[] {
  return path.endsWith('.rs') ? rustDocs(source) : pythonDocs(source);
}

/** The source, with the original's documentation wherever the examples in it have been changed. */
export function withDoctests(path: string, source: string, original: string): string {
  const originals = groupBy(
    docsIn(path, original).filter(({ examples }) => examples),
    ({ name }) => name,
  );
  const replacements = [...groupBy(docsIn(path, source), ({ name }) => name)].flatMap(([name, docs]) => {
    const known = originals.get(name) ?? [];
    const isAmong = (others: Doc[], { examples }: Doc) => others.some((other) => other.examples === examples);
    const lost = known.filter((doc) => !isAmong(docs, doc));
    // Those with other examples go first. One that is left over may shadow a faithful copy, so it is replaced too.
    const changed = docs
      .filter((doc) => !isAmong(known, doc))
      .sort((a, b) => Number(!a.examples) - Number(!b.examples));
    return changed.flatMap((doc) => {
      const donor = lost.shift() ?? (doc.examples ? known[0] : undefined);
      return donor ? [{ doc, text: donor.text }] : [];
    });
  });
  return replacements
    .sort((a, b) => b.doc.start - a.doc.start)
    .reduce((all, { doc, text }) => all.slice(0, doc.start) + text + all.slice(doc.start + doc.text.length), source);
}

/** The names whose examples differ between two versions of a file. An empty one stands for the module. */
export function changedDoctests(path: string, before: string, after: string): string[] {
  const old = docsIn(path, before);
  const now = docsIn(path, after);
  const examplesOf = (docs: Doc[], name: string) =>
    docs.flatMap((doc) => (doc.name === name && doc.examples ? doc.examples : [])).join('\0');
  return unique([...old, ...now].map(({ name }) => name)).filter(
    (name) => examplesOf(old, name) !== examplesOf(now, name),
  );
}
