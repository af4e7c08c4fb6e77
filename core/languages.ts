import { posix } from 'node:path';
import { classifyPath } from './paths.ts';

const EXTENSIONS: Record<string, string[]> = {
  javascript: ['.js', '.jsx', '.mjs', '.cjs'],
  typescript: ['.ts', '.tsx', '.mts', '.cts'],
  python: ['.py'],
  go: ['.go'],
  rust: ['.rs'],
  java: ['.java'],
  c: ['.c'],
  'c++': ['.cc', '.cpp', '.cxx', '.hh', '.hpp', '.hxx'],
  ruby: ['.rb'],
  php: ['.php'],
  'c#': ['.cs'],
};

export function languageOf(path: string): string | undefined {
  const extension = posix.extname(path).toLowerCase();
  return Object.keys(EXTENSIONS).find((language) => EXTENSIONS[language]?.includes(extension));
}

/** The language with the most source files, for a repository that GitHub has not labelled. */
export function mainLanguage(paths: readonly string[]): string | null {
  const counts = new Map<string, number>();
  for (const path of paths) {
    const language = languageOf(path);
    if (language && classifyPath(path) === 'code') counts.set(language, (counts.get(language) ?? 0) + 1);
  }
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0] ?? null;
}
