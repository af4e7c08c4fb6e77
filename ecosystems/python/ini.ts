export type Ini = Map<string, Map<string, string>>;

/** Python's dialect, in which an indented line goes on with the value above it. */
export function parseIni(text = ''): Ini {
  const sections: Ini = new Map();
  for (const [, name = '', body = ''] of text.matchAll(/^\[([^\]\n]+)\].*((?:\r?\n(?!\[).*)*)/gm)) {
    const entries = body
      .replace(/^\s*[#;].*$/gm, '')
      .matchAll(/^([^\s=:][^=:\n]*?)[ \t]*[=:](.*(?:\r?\n(?:[ \t].*)?$)*)/gm);
    sections.set(
      name.trim(),
      new Map([...entries].map(([, key = '', value = '']) => [key.replaceAll('-', '_'), value.trim()])),
    );
  }
  return sections;
}

export function linesOf(value = ''): string[] {
  return value
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}
