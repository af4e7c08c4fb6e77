// Rust keeps unit tests in the source file that they test. These functions move them from one version of it to another.
import { diffArrays } from 'diff';
import { parseFile, type Block, type Item } from './items.ts';
import { listIn, textOf, type Token } from './token-trees.ts';

/** What becomes of the tests in a module that the donor lacks. */
type Unmatched = 'keep' | 'remove';

export function inlineTestsOf(source: string): string {
  const file = parseFile(source);
  return file.isTest ? source : testsIn(file);
}

/** Whether a file has an attribute such as `#![cfg(test)]`. */
export function isTestFile(source: string): boolean {
  return parseFile(source).isTest;
}

function testsIn({ items }: Block): string {
  return items.map(({ text, isTest, block }) => (isTest ? text : block ? testsIn(block) : '')).join('');
}

/** The code of `source` with the inline tests of `donor` in place of its own. Both are Latin-1, a character a byte. */
export function withInlineTests(source: string, donor: string): string {
  return source === donor ? source : mergeFiles(parseFile(source), parseFile(donor), 'remove');
}

/**
 * A file with only the changes to its tests, and with only those to its code. A module that is added or removed counts
 * as code with all that it holds, as its tests have no place without it.
 */
export function halvesOf(before: string, after: string): { tests: string; code: string } {
  const base = parseFile(before);
  const result = parseFile(after);
  return { tests: mergeFiles(base, result, 'keep'), code: mergeFiles(result, base, 'keep') };
}

const NOTHING: Block = { opening: '', items: [], closing: '', isTest: false };

function mergeFiles(own: Block, donor: Block, unmatched: Unmatched): string {
  if (donor.isTest) return [donor.opening, ...donor.items.map(({ text }) => text), donor.closing].join('');
  return merge(own.isTest ? NOTHING : own, donor, unmatched);
}

function merge(own: Block, donor: Block, unmatched: Unmatched): string {
  const partners = pairBlocks(own.items, donor.items);
  // A module that holds only the donor's tests is the donor's, whatever has been added to it.
  const isTest = (item: Item) => item.isTest || partners.get(item)?.isTest === true;
  const merged = (item: Item) => {
    const partner = partners.get(item)?.block;
    if (!item.block || isTest(item) || (!partner && unmatched === 'keep')) return item.text;
    return merge(item.block, partner ?? NOTHING, unmatched);
  };
  const textsOf = (items: Item[]) => items.map(({ text }) => text).join('');
  const isSame = textsOf(own.items.filter(isTest)) === textsOf(donor.items.filter((item) => item.isTest));
  const code = own.items.filter((item) => !isTest(item));
  const items = isSame ? own.items : interleave(code, donor.items);

  // The last line of a file may end in a comment, which would swallow what is put after it.
  const pieces = [own.opening, ...items.map(merged), own.closing].filter(Boolean);
  return pieces
    .map((text, i) => (!isSame && i < pieces.length - 1 && /\/\/[^\n]*$/.test(text) ? `${text}\n` : text))
    .join('');
}

/** Each test goes before the code that follows it in the donor, and so last where it is last there. */
function interleave(code: Item[], donated: Item[]): Item[] {
  const items: Item[] = [];
  const rest = code.values();
  let next = 0;
  const takeTests = () => {
    for (let item = donated[next]; item?.isTest; item = donated[++next]) items.push(item);
  };
  const headsOf = (list: Item[]) => list.filter(({ isTest }) => !isTest).map(({ head }) => head);
  for (const { count, added, removed } of diffArrays(headsOf(code), headsOf(donated))) {
    for (let i = 0; i < count; i++) {
      if (!removed) takeTests();
      if (!removed) next++;
      const item = added ? undefined : rest.next().value;
      if (item) items.push(item);
    }
  }
  takeTests();
  return items;
}

/** The donor's version of each block. Several may have one name, as for two platforms, so the most alike pair first. */
function pairBlocks(own: Item[], donated: Item[]): Map<Item, Item> {
  const withTests = [...own, ...donated].filter(({ block, isTest }) => block && (isTest || testsIn(block)));
  const heads = new Set(withTests.map(({ head }) => head));
  const candidates = own
    .filter(({ block, head }) => block && heads.has(head))
    .flatMap((item) =>
      donated
        .filter(({ block, head }) => block && head === item.head)
        .map((other) => ({ item, other, isAlike: conditionsOf(item) === conditionsOf(other) }))
        // A stand-in for tests may have the name of the real module.
        .filter(({ other, isAlike }) => item.isTest === other.isTest || (isAlike && item.head.startsWith('mod ')))
        .map((pair) => ({ ...pair, shared: sharedHeads(item, pair.other) })),
    );
  candidates.sort((a, b) => Number(b.isAlike) - Number(a.isAlike) || b.shared - a.shared);
  const partners = new Map<Item, Item>();
  const taken = new Set<Item>();
  for (const { item, other } of candidates) {
    if (partners.has(item) || taken.has(other)) continue;
    partners.set(item, other);
    taken.add(other);
  }
  return partners;
}

function conditionsOf({ attributes }: Item): string {
  const spelled = (tokens: Token[]): string => textOf(tokens) + tokens.flatMap(listIn).map(spelled).join();
  return attributes
    .filter(([name]) => name?.text === 'cfg')
    .map(spelled)
    .join();
}

function sharedHeads(item: Item, other: Item): number {
  const heads = new Set(other.block?.items.map(({ head }) => head));
  return item.block?.items.filter(({ head }) => heads.has(head)).length ?? 0;
}
