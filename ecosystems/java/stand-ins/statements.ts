// Takes statements out of Gradle's scripts. Groovy and Kotlin agree on brackets, strings and comments.
import { z } from 'zod';

/** A statement is known by its text, so that it is found again in a script that a patch has changed. */
export const Statement = z.object({ text: z.string(), occurrence: z.number() });
export type Statement = z.infer<typeof Statement>;

const TOKEN =
  /"""[^]*?"""|'{3}[^]*?'{3}|"(?:\\.|\$\{[^}\n]*\}|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/.*|\/\*[^]*?\*\/|[()[\]{}\n]/g;

/** The statement that begins on a line, which is counted from 1. */
export function statementAt(script: string, line: number): Statement | undefined {
  const before = script.split('\n', line - 1).reduce((length, each) => length + each.length + 1, 0);
  const start = before + script.slice(before).search(/\S|$/);
  const rest = `${script.slice(start)}\n`;
  let depth = 0;
  for (const { 0: token, index } of rest.matchAll(TOKEN)) {
    depth += /^[([{]$/.test(token) ? 1 : /^[)\]}]$/.test(token) ? -1 : 0;
    const goesOn = () => /[,=+&|\\]\s*$/.test(rest.slice(0, index)) || /^\s*(\??\.|else\b)/.test(rest.slice(index));
    if (depth > 0 || (depth === 0 && (token !== '\n' || goesOn()))) continue;
    const text = rest.slice(0, index).trimEnd();
    return text ? { text, occurrence: placesOf(script, text).indexOf(start) } : undefined;
  }
  return undefined;
}

function placesOf(script: string, text: string): number[] {
  const places: number[] = [];
  for (let at = script.indexOf(text); at >= 0; at = script.indexOf(text, at + 1)) {
    const isWhole =
      /(^|\n)[ \t]*$/.test(script.slice(Math.max(0, at - 200), at)) &&
      /^[ \t\r]*($|[\n)\]}])/.test(script.slice(at + text.length));
    if (isWhole) places.push(at);
  }
  return places;
}

/** The script keeps its line numbers. */
export function without(script: string, { text, occurrence }: Statement): string {
  const at = placesOf(script, text)[occurrence];
  return at === undefined ? script : script.slice(0, at) + text.replace(/[^\n]/g, '') + script.slice(at + text.length);
}
