// Doctests are in the same files as the code that a solution changes, so they are found and restored by their text.
import { FILE_RULES, type DocComment } from '../../ecosystems/files.ts';
import { groupBy } from '../util/groups.ts';
import { unique } from '../util/text.ts';

interface Doc extends Omit<DocComment, 'examples'> {
  /** Its examples without their indentation. Empty if it has none. */
  examples: string;
}

function docsIn(path: string, source: string): Doc[] {
  const rules = FILE_RULES.find(({ doctests }) => doctests?.files.test(path))?.doctests;
  return (rules?.commentsIn(source) ?? []).map((doc) => ({
    ...doc,
    examples: doc.examples.join('\n').replace(/^\s+|\s+$/gm, ''),
  }));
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
