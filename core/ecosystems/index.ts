import { posix } from 'node:path';
import { languageOf } from '../languages.ts';
import type { Ecosystem, Project } from './ecosystem.ts';
import { javascript } from './javascript/index.ts';

export const ECOSYSTEMS: readonly Ecosystem[] = [javascript];

/** The nearest folder at or above a file that holds one of the ecosystem's manifests. */
export function packageOf(ecosystem: Ecosystem, paths: ReadonlySet<string>, file: string): string | undefined {
  for (let folder = posix.dirname(file); ; folder = posix.dirname(folder)) {
    if (ecosystem.manifestNames.some((name) => paths.has(posix.join(folder, name)))) return folder;
    if (folder === '.') return undefined;
  }
}

/** Follows the files that the pull request touches: its tests or, if those are all fixtures, its fix. */
export function chooseEcosystem({ base, testFiles, fixFiles }: Project): Ecosystem | undefined {
  const paths = new Set(base.paths);
  const sources = [testFiles, fixFiles].map((files) => files.filter(languageOf)).find((files) => files.length > 0);
  const scored = ECOSYSTEMS.map((ecosystem) => {
    const own = sources?.filter((file) => ecosystem.languages.includes(languageOf(file) ?? '')) ?? testFiles;
    return { ecosystem, score: own.filter((file) => packageOf(ecosystem, paths, file) !== undefined).length };
  });
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0]?.ecosystem;
}
