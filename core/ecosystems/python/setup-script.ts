// setup.py is a program. What it states in plain literals is read here; the task layer asks it for the rest.
const TOKEN = /#.*|"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\w+|\S/g;

const isString = (token: string) => /^['"]./s.test(token);
const unquoted = (token: string) => token.replace(/^("""|'''|"|')(.*)\1$/s, '$2');

export class SetupScript {
  readonly #tokens: string[];

  constructor(text = '') {
    this.#tokens = (text.match(TOKEN) ?? []).filter((token) => !token.startsWith('#'));
  }

  /** The strings in the value of an argument of `setup`. */
  strings(argument: string): string[] {
    return this.#stringsIn(this.#valueOf(argument));
  }

  /** The strings under each key of a dictionary. */
  table(argument: string): Map<string, string[]> {
    const tokens = this.#valueOf(argument);
    const entries = tokens.flatMap((token, i): [string, string[]][] =>
      isString(token) && tokens[i + 1] === ':'
        ? [[unquoted(token), this.#stringsIn(this.#resolved(tokens.slice(i + 2)))]]
        : [],
    );
    return new Map(entries);
  }

  #stringsIn(tokens: string[]): string[] {
    return tokens.filter(isString).flatMap((token) => unquoted(token).split('\n'));
  }

  #valueOf(name: string, before = this.#tokens.length): string[] {
    const tokens = this.#tokens;
    const at = tokens.findLastIndex(
      (token, i) => i < before && token === name && tokens[i + 1] === '=' && tokens[i + 2] !== '=',
    );
    return at < 0 ? [] : this.#resolved(tokens.slice(at + 2), at);
  }

  /** The literal that these tokens begin with, or the one that the variable at their start was given. */
  #resolved(tokens: string[], before?: number): string[] {
    const [first = '', second] = tokens;
    if (isString(first)) return [first];
    if (/^\w+$/.test(first)) return /^[(.[]$/.test(second ?? '') ? [] : this.#valueOf(first, before);
    let depth = 0;
    const end = tokens.findIndex(
      (token) => (depth += Number(/^[([{]$/.test(token)) - Number(/^[)\]}]$/.test(token))) <= 0,
    );
    const literal = tokens.slice(0, end + 1);
    // The strings of a comprehension or a call, such as a file's name, are no requirements.
    return literal.includes('for') || literal.includes('open') ? [] : literal;
  }
}
