// Finds a test in its source by its titles. It goes by indentation, which serves in every language.
import { escapePattern } from '../../../core/util/text.ts';

const ATTRIBUTE = /^\s*(@|#\[|\[<)/;
const CONTINUATION = /^\s*([)\]}{]|end\b)/;
const DECLARES = String.raw`\b(def|func|fn|fun|void|class|function|TEST\w*\(\w+,)\s*`;

const isBlank = (line: string) => line.trim() === '';
const indentOf = (line: string) => line.search(/\S/);

export class TestSource {
  readonly lines: string[];

  constructor(text: string) {
    this.lines = text.split(/\r?\n/);
  }

  /** The line that declares a test or, where its own title is computed, the nearest suite around it. */
  find(titles: readonly string[]): number | undefined {
    const title = titles.at(-1);
    if (title === undefined) return undefined;
    const outer = titles.slice(0, -1);
    const found = this.matching(declarationOf(title));
    const suite = outer.at(-1);
    const isInSuite = (index: number) =>
      suite !== undefined && this.around(index).some((each) => declarationOf(suite).test(this.text([each])));
    return found.find(isInSuite) ?? found[0] ?? this.find(outer);
  }

  matching(pattern: RegExp): number[] {
    return this.lines.flatMap((line, index) => (pattern.test(line) ? index : []));
  }

  text(indexes: readonly number[]): string {
    return indexes.map((index) => this.lines[index]).join('\n');
  }

  /** A line, and all that is indented under it. */
  block(index: number): number[] {
    const indent = indentOf(this.text([index]));
    const indexes = [index];
    for (let next = index + 1; next < this.lines.length; next++) {
      const line = this.text([next]);
      if (isBlank(line)) continue;
      if (indentOf(line) < indent || (indentOf(line) === indent && !CONTINUATION.test(line))) break;
      indexes.push(next);
    }
    return indexes;
  }

  /** The lines of a declaration's decorators, annotations or attributes. */
  attributes(index: number): number[] {
    const indent = indentOf(this.text([index]));
    const indexes: number[] = [];
    for (let above = index - 1; above >= 0; above--) {
      const line = this.text([above]);
      if (isBlank(line) || indentOf(line) > indent || /^\s*([)\]]|# |\/\/)/.test(line)) continue;
      if (indentOf(line) < indent || !ATTRIBUTE.test(line)) break;
      indexes.unshift(...this.block(above));
    }
    return indexes;
  }

  /** The lines that open the blocks around a line, innermost first. */
  around(index: number): number[] {
    const indent = indentOf(this.text([index]));
    const opener = this.lines.findLastIndex(
      (line, above) => above < index && !isBlank(line) && indentOf(line) < indent && !/^\s*([)\]]|\{\s*$)/.test(line),
    );
    return opener < 0 ? [] : [opener, ...this.around(opener)];
  }
}

/** A title without what tells one case of a test from another. */
export function withoutCase(title: string): string {
  return title.replace(/ #\d+$/, '').replace(/^([\w:./]+)[[(].*/, '$1');
}

function declarationOf(title: string): RegExp {
  const name = withoutCase(title);
  // ExUnit puts the kind of test before its title, and Rust and GoogleTest the module or suite before its name.
  const quoted = `['"\`](test )?${escapePattern(name.replace(/^test /, ''))}['"\`]`;
  const identifier = /^[\w:./]+$/.test(name) ? /(\w+)(\/\d+)?$/.exec(name)?.[1] : undefined;
  return new RegExp(identifier ? `^[^=]*\\w\\W*[( ]${quoted}|${DECLARES}${identifier}\\b` : quoted);
}
