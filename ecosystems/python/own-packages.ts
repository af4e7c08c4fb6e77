import { posix } from 'node:path';
import { isFixCode } from '../../core/domain/files/paths.ts';
import type { OwnPackage } from '../../core/image/copies.ts';
import { escapePattern, unique } from '../../core/util/text.ts';
import { foldersAbove } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { sourcesUnder } from '../shared/own-packages.ts';

/** Where packages are installed, and where pip, setuptools and their like keep copies of their own. */
const PARENT = String.raw`(?:/(?:site-packages|dist-packages|_?vendor(?:ed)?|extern(?:als?)?|packages)|\.(?:whl|egg)!)`;

/** The packages and modules that an import of a fixed file starts from. */
export async function ownPackages(project: Project): Promise<OwnPackage[]> {
  const { base, fixFiles } = project;
  const isPackage = (folder: string) => folder !== '.' && base.paths.includes(`${folder}/__init__.py`);
  const sources = fixFiles
    .filter((path) => /\.pyx?$/.test(path) && isFixCode(path) && posix.basename(path) !== 'setup.py')
    .map((path) => foldersAbove(path).findLast(isPackage) ?? path)
    .filter((source) => isPackage(source) || (/^(src\/|lib\/)?[^/]+$/.test(source) && base.paths.includes(source)));
  const version = await project.lastTag();
  return unique(sources).map((source) => {
    const all = isPackage(source) ? sourcesUnder(project, source) : [];
    // Every package has these, so they tell one from another only where there is nothing else.
    const named = all.filter((path) => posix.basename(path) !== '__init__.py');
    const place = `${PARENT}/${escapePattern(posix.basename(source))}`;
    return { place, source, files: named.length > 0 ? named : all, version };
  });
}
