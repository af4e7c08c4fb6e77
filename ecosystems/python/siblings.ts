import { posix } from 'node:path';
import { classifyPath } from '../../core/domain/files/paths.ts';
import { unique } from '../../core/util/text.ts';
import { fileIn, nearestWith } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { files } from './files.ts';
import { readMetadata, type Metadata } from './metadata.ts';
import { nameOf, normalName } from './requirement.ts';

export interface Package {
  folder: string;
  metadata: Metadata;
}

/** Beyond this many packages, only those are read whose folder is named like a requirement. */
const MAX_READ = 40;

/**
 * The repository's other packages that one needs, or that the fix changes. They are installed from the checkout, since
 * a release may lack what the commit uses, and a patch would not reach it.
 */
export async function siblingsOf(project: Project, main: Package, requirements: string[]): Promise<Package[]> {
  const { base, fixFiles } = project;
  const manifests = base.paths.filter(
    (path) =>
      /(^|\/)(pyproject\.toml|setup\.py)$/.test(path) &&
      classifyPath(path) === 'code' &&
      !/example|template|\{/.test(path),
  );
  const fixed = fixFiles.flatMap((file) => (file.endsWith('.py') && nearestWith(base, files.manifests, file)) || []);
  // A compiled one would take long to build, so its release serves.
  const folders = unique(manifests.map((path) => posix.dirname(path))).filter(
    (folder) => folder !== main.folder && !fileIn(base, folder, ['Cargo.toml', 'CMakeLists.txt', 'meson.build']),
  );
  const wanted = new Set([...requirements.map(nameOf), ...main.metadata.fromFolders]);
  const isLikely = (folder: string) =>
    folders.length <= MAX_READ || [...wanted].some((name) => name.endsWith(normalName(posix.basename(folder))));

  const siblings = new Map<string, Package>();
  const known = new Map<string, Metadata>();
  for (let count = -1; count < siblings.size;) {
    count = siblings.size;
    for (const folder of folders.filter((each) => fixed.includes(each) || isLikely(each))) {
      const metadata = known.get(folder) ?? (await readMetadata(base, folder));
      known.set(folder, metadata);
      const name = normalName(metadata.name ?? '');
      const isOther = name !== '' && name !== normalName(main.metadata.name ?? '') && !siblings.has(name);
      if (!isOther || !metadata.isInstallable || !(wanted.has(name) || fixed.includes(folder))) continue;
      siblings.set(name, { folder, metadata });
      for (const each of [...metadata.requires.map(nameOf), ...metadata.fromFolders]) wanted.add(each);
    }
  }
  return [...siblings.values()];
}
