// Datasets join the same words with other marks, and leave out files or suites. So only words and their order count.

function wordsOf(name: string): string[] {
  return name.match(/[\p{L}\p{N}_]+/gu) ?? [name];
}

/** From the closest fit to the loosest. */
const FITS: ((id: string[], words: string[]) => boolean)[] = [
  (id, words) => ` ${id.join(' ')}`.endsWith(` ${words.join(' ')}`),
  (id, words) => ` ${id.join(' ')} `.includes(` ${words.join(' ')} `),
  (id, words) => id.reduce((found, word) => found + Number(word === words[found]), 0) === words.length,
];

/** Gives a function that finds the ids that a published name stands for: one test, or all those of a class or file. */
export function nameMatcher(ids: Iterable<string>): (name: string) => string[] {
  const byWord = new Map<string, { id: string; words: string[] }[]>();
  const known = new Set(ids);
  for (const id of known) {
    const entry = { id, words: wordsOf(id) };
    for (const word of new Set(entry.words)) {
      if (!byWord.get(word)?.push(entry)) byWord.set(word, [entry]);
    }
  }
  return (name) => {
    if (known.has(name)) return [name];
    const words = wordsOf(name);
    const [rarest = []] = words.map((word) => byWord.get(word) ?? []).sort((a, b) => a.length - b.length);
    for (const fits of FITS) {
      const found = rarest.filter((entry) => fits(entry.words, words)).map(({ id }) => id);
      // Parameters often differ in their marks alone.
      const exact = found.filter((id) => id.endsWith(name.split('::').at(-1) ?? name));
      if (found.length > 0) return exact.length > 0 ? exact : found;
    }
    return [];
  };
}
