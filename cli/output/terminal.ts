import { once } from 'node:events';
import { stripVTControlCharacters, styleText } from 'node:util';

export type Style = Parameters<typeof styleText>[0];

/** Strips what would let untrusted text move the cursor, change colours or reverse its line. */
export function sanitize(text: string): string {
  return stripVTControlCharacters(text.replaceAll('\r\n', '\n')).replace(
    /(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu,
    '\uFFFD',
  );
}

export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return stream.isTTY && stream.hasColors() ? styleText(style, text) : text;
}

/** Writes progress and messages, to stderr. */
export function say(line: string): void {
  process.stderr.write(`${sanitize(line)}\n`);
}

/** Writes results, to stdout. */
export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

export function print(lines: readonly string[]): Promise<void> {
  return write(`${lines.join('\n')}\n`);
}

export function printJson(value: unknown): Promise<void> {
  return print([JSON.stringify(value, null, 2)]);
}

export function table(rows: readonly (readonly string[])[]): string[] {
  const width = (cell = '') => stripVTControlCharacters(cell).length;
  const widths = (rows[0] ?? []).map((_, i) => rows.reduce((most, row) => Math.max(most, width(row[i])), 0));
  return rows.map((row) =>
    row
      .map((cell, i) => cell + ' '.repeat((widths[i] ?? 0) - width(cell)))
      .join('  ')
      .trimEnd(),
  );
}

export function outcomeStyle(outcome: string): Style {
  if (['accepted', 'passed', 'resolved'].includes(outcome)) return 'green';
  if (['rejected', 'unresolved', 'not-applied'].includes(outcome)) return 'yellow';
  return outcome === 'errored' ? 'red' : 'dim';
}
