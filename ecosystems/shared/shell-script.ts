import { parse, type ParseEntry, quote } from 'shell-quote';

/** One command of a script's chain. */
export interface ShellCommand {
  /** The program and its arguments, up to the first pipe or redirection. */
  words: string[];
  /** The words that the shell would expand as globs. */
  globs: string[];
  /** All of it as a bash command line. */
  text: string;
}

const SEPARATORS = ['&&', ';', '&', '(', ')'];

// Variables and substitutions go through the parser between two private-use characters, as it would drop them.
const MARKED = /\uE000(.*?)\uE001/;
const SUBSTITUTION = /\$\([^()]*\)|`[^`]*`/g;
const FIND = /^(?:\$\(|`)\s*find\s+([\w./-]+?)\/?\s+(?:-type f\s+)?-name\s+['"]?([^\s'"]+)['"]?(?:\s+-type f)?\s*[)`]$/;

const mark = (source: string) => `\uE000${encodeURIComponent(source).replace(/[*'()!]/g, escapeCharacter)}\uE001`;
const escapeCharacter = (character: string) => `%${character.charCodeAt(0).toString(16)}`;

function mapMarked(word: string, plain: (text: string) => string, marked: (source: string) => string): string {
  const parts = word.split(MARKED);
  return parts
    .map((part, index) => (index % 2 === 0 ? part && plain(part) : marked(decodeURIComponent(part))))
    .join('');
}

/** What a variable or substitution stands for, where that can be known without running anything. */
function valueOf(source: string, variables: ReadonlyMap<string, string>): string {
  if (FIND.test(source)) return source.replace(FIND, '$1/**/$2');
  if (/^(\$\{PWD\}|\$\(pwd\)|`pwd`)$/.test(source)) return '.';
  if (/npm bin/.test(source)) return 'node_modules/.bin';
  const [, name = '', fallback = ''] = /^\$\{(\w+)(?::?-(.*))?\}$/.exec(source) ?? [];
  return variables.get(name) ?? fallback;
}

function quoteWord(word: string): string {
  // Quoting the name of an assignment would turn it into a command.
  const [, name = '', rest = ''] = /^([\w-]+=)?(.*)$/s.exec(word) ?? [];
  const quoteText = (text: string) => (/^[\w@%+=:,./-]+$/.test(text) ? text : quote([text]));
  return name + mapMarked(rest, quoteText, (source) => source) || "''";
}

function textOf(entries: ParseEntry[]): string {
  const words = entries.map((entry) => {
    if (typeof entry === 'string') return quoteWord(entry);
    if ('comment' in entry) return '';
    // Braces and wildcards stay active; all else in a glob is text.
    const escapeText = (text: string) => text.replace(/[^\w@%+=:,./*?{}[\]-]/g, '\\$&');
    return entry.op === 'glob' ? mapMarked(entry.pattern, escapeText, (source) => source) : entry.op;
  });
  return words
    .join(' ')
    .replace(/ ([12]) (>&?|>>) /g, ' $1$2')
    .trim();
}

function toCommand(entries: ParseEntry[], variables: ReadonlyMap<string, string>): ShellCommand {
  const command: ShellCommand = { words: [], globs: [], text: textOf(entries) };
  for (const entry of entries) {
    const isGlob = typeof entry === 'object' && 'pattern' in entry;
    if (typeof entry === 'object' && !isGlob) {
      if ('op' in entry && entry.op.startsWith('>') && /^[12]$/.test(command.words.at(-1) ?? '')) command.words.pop();
      break;
    }
    const word = mapMarked(isGlob ? entry.pattern : entry, String, (source) => valueOf(source, variables));
    if (word !== '') command.words.push(word);
    if (isGlob) command.globs.push(word);
  }
  return command;
}

/** Splits a script into its commands. What follows a `||` stays in the text of the command before it. */
export function parseScript(script: string, variables: ReadonlyMap<string, string>): ShellCommand[] {
  let entries: ParseEntry[];
  try {
    entries = parse(script.replace(SUBSTITUTION, mark), (name) => (name === '' ? '$' : mark(`\${${name}}`)));
  } catch {
    return [];
  }
  const chain: ParseEntry[][] = [[]];
  for (const entry of entries) {
    if (typeof entry === 'object' && 'op' in entry && SEPARATORS.includes(entry.op)) chain.push([]);
    else chain.at(-1)?.push(entry);
  }
  return chain.map((part) => toCommand(part, variables)).filter((command) => command.words.length > 0);
}
