// Cuts a statement into blocks that join back into it exactly. A Markdown parser would not do: commit messages and
// many issues paste diffs with no fence.

export interface Block {
  kind: 'code' | 'heading' | 'prose';
  /** With the blank lines that follow it. */
  text: string;
}

const FENCE = /^[\s>]*(?:[-*]\s+)?(`{3,}(?=[^`]*$)|~{3,}|<pre\b)/;
const DIFF_START = /^(?:diff -|Index: |--- \S|@@ .*@@)/;
const DIFF_LINE =
  /^(?:[-+ \t\\]|@@|diff -|[Ii]ndex:? |={5}|(?:new|deleted|old) (?:file )?mode|rename |similarity )|^\s*$/;
const HEADING = /^(?:#{1,6} |(?:\*\*|__)[^*_]+(?:\*\*|__):?\s*$)/;
const INDENTED = /^(?: {4}|\t)/;

const isBlank = (line: string) => line.trim() === '';

export function blocksOf(text: string): Block[] {
  const lines = text.split(/(?<=\n)/);
  const blocks: Block[] = [];
  for (let start = 0; start < lines.length;) {
    const { kind, end } = blockAt(lines, start);
    const next = firstFrom(lines, end, (line) => !isBlank(line));
    blocks.push({ kind, text: lines.slice(start, next).join('') });
    start = next;
  }
  return blocks;
}

function blockAt(lines: string[], start: number): { kind: Block['kind']; end: number } {
  const line = lines[start] ?? '';
  const until = (ends: (line: string) => boolean) => firstFrom(lines, start + 1, ends);
  const fence = FENCE.exec(line)?.[1];
  if (fence === '<pre') return { kind: 'code', end: firstFrom(lines, start, (each) => each.includes('</pre>')) + 1 };
  if (fence) return { kind: 'code', end: until((each) => each.trimEnd().endsWith(fence)) + 1 };
  if (DIFF_START.test(line)) return { kind: 'code', end: until((each) => !DIFF_LINE.test(each)) };
  if (INDENTED.test(line)) return { kind: 'code', end: until((each) => !isBlank(each) && !INDENTED.test(each)) };
  if (HEADING.test(line)) return { kind: 'heading', end: start + 1 };
  const endsProse = (each: string) => isBlank(each) || [FENCE, DIFF_START, HEADING].some((opens) => opens.test(each));
  // A line that ends with a colon may introduce code that has no fence.
  const end = until(endsProse);
  const colon = firstFrom(lines, start, (each) => each.trimEnd().endsWith(':') && /^\w+(?: \w+){2}/.test(each), end);
  return { kind: 'prose', end: Math.min(end, colon + 1) };
}

function firstFrom(lines: string[], from: number, matches: (line: string) => boolean, end = lines.length): number {
  let at = from;
  while (at < end && !matches(lines[at] ?? '')) at++;
  return at;
}

/** Each with the space that follows it. A full stop in inline code ends none, and nor does a line's end in mid-sentence. */
export function sentencesOf(prose: string): string[] {
  const masked = prose.replace(/`[^`\n]*`/g, (code) => 'X'.repeat(code.length));
  const breaks = [...masked.matchAll(/(?:[.!?] +|。)(?=[^\sa-z])|[.!?:;{}]\r?\n\s*|\n\s*(?=[^\sa-z])/g)];
  const ends = [...breaks.map((match) => match.index + match[0].length), prose.length];
  return ends.map((end, i) => prose.slice(ends[i - 1] ?? 0, end)).filter(Boolean);
}
