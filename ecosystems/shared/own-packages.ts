// What an image is searched for, so that no later release of the project stays in it.
import { posix } from 'node:path';
import { languageOf } from '../../core/domain/files/languages.ts';
import { classifyPath, isFixCode } from '../../core/domain/files/paths.ts';
import { tellingLines, type CopySearch, type FixedLines, type OwnPackage } from '../../core/image/copies.ts';
import { WORKDIR } from '../../core/image/recipe.ts';
import { escapePattern, unique } from '../../core/util/text.ts';
import { isUnder, nearestWith, readText } from '../../core/util/tree.ts';
import type { Ecosystem, Project } from '../ecosystem.ts';

/** A fix can be years of work, and any part of it is enough to recognise a copy. */
const MAX_FILES = 200;
const MAX_ADDED_LINES = 100;

export async function copySearchOf(ecosystem: Ecosystem | undefined, project: Project): Promise<CopySearch> {
  const packages = await (ecosystem?.ownPackages ?? packagesByName)(project);
  const files: FixedLines[] = [];
  for (const path of project.fixFiles.filter(isFixCode).slice(0, MAX_FILES)) {
    const before = tellingLines((await readText(project.base, path)) ?? '');
    const after = [...tellingLines((await readText(project.merged, path)) ?? '')];
    const added = after.filter((line) => !before.has(line) && !line.includes('\0')).slice(0, MAX_ADDED_LINES);
    const kept = after.filter((line) => before.has(line));
    files.push({ path, isSource: languageOf(path) !== undefined, added, kept });
  }
  return { workdir: WORKDIR, packages, files };
}

/** The folders of the packages that the fix changes. */
export function fixedPackages({ base, fixFiles }: Project, manifestNames: readonly string[]): string[] {
  return unique(fixFiles.filter(isFixCode).flatMap((file) => nearestWith(base, manifestNames, file) ?? []));
}

/** The base's code under a folder, by its paths from there. */
export function sourcesUnder({ base }: Project, folder: string): string[] {
  return base.paths
    .filter((path) => isUnder(path, folder) && languageOf(path) && classifyPath(path) === 'code')
    .map((path) => posix.relative(folder, path));
}

/** Most package managers keep a release in a folder that has the project's name, and often its version. */
export async function packagesByName(project: Project): Promise<OwnPackage[]> {
  const name = posix.basename(project.name).replace(/\.\w+$/, '');
  const place = `/${escapePattern(name)}(?:\\.v\\d+)?(?:/v\\d+)?(?:[-@]v?\\d[^/]*)?`;
  const version = await project.lastTag();
  return ['.', ...['', 'src/', 'lib/', 'include/', 'lua/'].map((parent) => `${parent}${name}`)]
    .map((source) => ({ place, source, files: sourcesUnder(project, source), version, isNameAmbiguous: true }))
    .filter(({ files }) => files.length > 0);
}
