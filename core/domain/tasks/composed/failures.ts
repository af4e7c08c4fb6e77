// Finds the messages of failing tests in a log. Runners print them in a few common forms, so no runner is named.
import { oneLine } from '../../../util/text.ts';
import { squeezed } from '../giveaways/fix-lines.ts';

const MAX_MESSAGES = 6;
/** A table of cases fails many times in one way. */
const MAX_ALIKE = 3;
const MAX_LINES = 12;
const MAX_LINE_LENGTH = 240;

/** What comes before a message: a build tool's level, pytest's mark, and a place in a file. */
const PREFIX =
  /^\s*(?:\[(?:ERROR|error)\] +)?(?:E {3}|E$)?(?:[\w./@-]+\.\w{1,6}(?::\d+(?::\d+)?:|:\[\d+,\d+\]|\(\d+(?:,\d+)?\):) ?)?/;
const PLACED = /^\s*(?:\[ERROR\] +)?[\w./@-]+\.\w{1,6}(?::\d+(?::\d+)?:|:\[\d+,\d+\]|\(\d+(?:,\d+)?\):)/;
/** In pytest's tracebacks, where a line of source follows. */
const FRAME = /:\d+: in \S+$/;
const PANIC = /^thread '.*' (?:\(\d+\) )?panicked at (?:\S+:\d+:\d+:$)?/;
const ERROR = /^\s*(?:Uncaught )?(?:[\w$]+\.)*\w*(?:Error|Exception|Failure|error)(?: ?\[\w+\])?(?::|$)/;
const OPENINGS = [
  /^E {3}/,
  ERROR,
  /^\s*(?:expect\(.*\)\.|assert\.\w+\(received|panic: |Segmentation fault|.*\bAssertion .* failed|.*undefined reference to)/,
  /^\s*(?:expected|actual|received|got|want(?:ed)?|left)\b[\w ]{0,20}:/i,
  PANIC,
  PLACED,
];
/** These say only that something failed, or are about the tools. */
const EMPTY =
  /^\s*(?:\w*Error$|(?:warning|note)\b|error: (?:[Cc]ould not compile|build failed|aborting|(?:doc)?test failed|\d+ targets? failed|Command failed)|collect2|.*\b(?:PASS|IGNORE)$|too many errors)/;
/** These end a message: a frame of a stack, a line of source, or the runner's next report. */
const ENDINGS = [
  /^\s*(?:at |File "|Traceback|stack backtrace|goroutine \d|note: run with|--> |::: |❯ |\[signal |\.\.\. \d+ more)/,
  /^\s*>?\s*\d*\s*[|│]/,
  /^\s*(?:(?:---|===) [A-Z]{3,}|[=_⎯-]{4,}|[✓✔✕✖●×]|\d+\) |(?:not )?ok\b|FAIL|PASS|\[ *[A-Z]+ *\]|failures:|test result|Test(?:s| Suites):|#|\.{3}$)/,
];
const CLUTTER = /^\s*(?:Error Trace:|Test: +\S+$|\/\S+:\d+$|\+ +where .* at 0x|Use -v to get|\? +[-+^ ]+$)/;
const CALL = /\w[!]?\(.*\)|\bassert\b/;
const SHORTEST_SOURCE = 12;

export interface Logs {
  /** Of the state without the fix, and of the one with it. What both have is no part of the problem. */
  test: string;
  fix: string;
}

/** `source` is the lines of the hidden tests, which some runners quote. */
export function failuresIn({ test, fix }: Logs, source: readonly string[]): string[] {
  const steady = (line: string) => line.trim().replace(/0x[\da-f]+|\d+(?:\.\d+)? ?m?s\b|\/tmp\/\S+|:\d+/g, '');
  const usual = new Set(fix.split('\n').map(steady));
  const hidden = source
    .filter((line) => CALL.test(line))
    .map(squeezed)
    .filter(({ length }) => length >= SHORTEST_SOURCE);
  const isSource = (line: string) => hidden.some((each) => squeezed(line).includes(each));

  const messages = new Set<string>();
  const shapes = new Map<string, number>();
  for (const lines of messagesIn(test.split('\n').map((line) => line.trimEnd().slice(0, 4 * MAX_LINE_LENGTH)))) {
    if (messages.size === MAX_MESSAGES) break;
    if (lines.every((line) => usual.has(steady(line)))) continue;
    const shown = lines.filter((line) => !CLUTTER.test(bare(line)) && !isSource(line)).map(bare);
    const text = laidOut(shown.filter((line) => line.trim()).slice(0, MAX_LINES));
    const shape = (text.split('\n')[0] ?? '').replace(/(["'`<]).*(?:\1|>)|\d+/g, '');
    if (!text || EMPTY.test(text) || messages.has(text) || shapes.get(shape) === MAX_ALIKE) continue;
    shapes.set(shape, (shapes.get(shape) ?? 0) + 1);
    messages.add(text);
  }
  return [...messages];
}

function* messagesIn(lines: readonly string[]): Generator<string[]> {
  for (let start = 0; start < lines.length; start++) {
    const first = lines[start] ?? '';
    if (FRAME.test(first) || !OPENINGS.some((opening) => opening.test(first))) continue;
    const goesOn = (line: string, before: string) =>
      /^E\b/.test(first)
        ? /^E\b/.test(line)
        : line === ''
          ? before !== ''
          : !PLACED.test(line) && !ENDINGS.some((ending) => ending.test(line)) && belongsUnder(first, line, before);
    let end = start + 1;
    while (end < lines.length && goesOn(lines[end] ?? '', lines[end - 1] ?? '')) end++;
    yield lines.slice(start, end);
    start = end - 1;
  }
}

/** After an empty line, only what is indented goes on with a message, or is a diff. */
function belongsUnder(first: string, line: string, before: string): boolean {
  const indentOf = (text: string) => text.search(/\S/);
  if (ERROR.test(line) && indentOf(line) <= indentOf(first)) return false;
  return /^\s*[-+]/.test(line) || indentOf(line) >= (before === '' ? Math.max(indentOf(first), 1) : indentOf(first));
}

function bare(line: string): string {
  const plain = line.replace(PANIC, '').replace(/, \S+\.rs:\d+:\d+$/, '');
  const [prefix = ''] = PREFIX.exec(plain) ?? [];
  return (prefix.trim() ? plain.slice(prefix.length) : plain).replaceAll('/testbed/', '').replaceAll('\t', ' ');
}

function laidOut(lines: string[]): string {
  const margin = Math.min(...lines.map((line) => line.search(/\S/)));
  const cut = (line: string) => (line.length > MAX_LINE_LENGTH ? oneLine(line, MAX_LINE_LENGTH) : line);
  return lines.map((line) => cut(line.slice(margin))).join('\n');
}
