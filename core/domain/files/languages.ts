import { posix } from 'node:path';
import { UNSUPPORTED_LANGUAGES } from '../../../ecosystems/files.ts';
import { classifyPath } from './paths.ts';
import { LANGUAGES } from './supported-languages.ts';

const BY_EXTENSION = new Map(
  [...LANGUAGES, ...Object.entries(UNSUPPORTED_LANGUAGES)].flatMap(([name, { extensions }]) =>
    extensions.map((extension) => [extension, name] as const),
  ),
);

export function languageOf(path: string): string | undefined {
  return BY_EXTENSION.get(posix.extname(path).toLowerCase());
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
