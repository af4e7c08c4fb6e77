import { posix } from 'node:path';
import type { OwnPackage } from '../../core/image/copies.ts';
import { escapePattern, unique } from '../../core/util/text.ts';
import { foldersAbove } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { sourcesUnder } from '../shared/own-packages.ts';

const SOURCE = /\.(?:java|kt|scala|groovy)$/;
/** The folder under which a file's path is its package's name. */
const SOURCE_ROOT = /^(?:.*\/)?src\/(?:\w*[mM]ain\/[^/]+\/|java\/)?/;

/** A jar holds a release if it has the classes of a fixed file's outermost package. */
export async function ownPackages(project: Project): Promise<OwnPackage[]> {
  const withSources = new Set(
    project.base.paths.filter((path) => SOURCE.test(path)).map((path) => posix.dirname(path)),
  );
  const rootOf = (path: string) => SOURCE_ROOT.exec(path)?.[0] ?? '';
  const sources = project.fixFiles
    .filter((path) => SOURCE.test(path))
    .flatMap(
      (path) =>
        foldersAbove(path).findLast((folder) => folder.length > rootOf(path).length && withSources.has(folder)) ?? [],
    );
  const version = await project.lastTag();
  return unique(sources).map((source) => ({
    place: `/${escapePattern(source.slice(rootOf(source).length))}`,
    source,
    files: sourcesUnder(project, source).map((path) => path.replace(SOURCE, '.class')),
    version,
    isCompiled: true,
  }));
}
