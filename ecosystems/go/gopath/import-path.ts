// Finds the path by which a project imports itself. It need not be the repository's address, now or ever.
import { posix } from 'node:path';
import { groupBy } from '../../../core/util/groups.ts';
import { unique } from '../../../core/util/text.ts';
import { isUnder, readText } from '../../../core/util/tree.ts';
import type { Project } from '../../ecosystem.ts';
import { isImportPath, isVendored, type Import } from '../imports.ts';

const DECLARATIONS = {
  'go.mod': /^module\s+"?([^\s"]+)/m,
  'glide.yaml': /^package:\s*["']?([^\s"']+)/m,
  'Godeps/Godeps.json': /^\s*\{\s*"ImportPath":\s*"([^"]+)"/,
  'vendor/vendor.json': /"rootPath":\s*"([^"]+)"/,
  '.travis.yml': /^go_import_path:\s*["']?([^\s"']+)/m,
};

export async function importPathOf(project: Project, imports: readonly Import[]) {
  const address = `github.com/${project.name}`;
  const stated = await statedPaths(project);
  const isUsed = (value: string) => imports.some(({ imported }) => isUnder(imported, value));
  const asImported = imports.find(({ imported }) => isUnder(imported.toLowerCase(), address.toLowerCase()));
  const guessed = asImported?.imported.slice(0, address.length) ?? prefixOfOwnImports(project, imports);
  return (
    stated.find(({ value }) => isUsed(value)) ??
    stated.find(({ source }) => source.endsWith('.go')) ??
    (guessed ? { value: guessed, source: 'how its files import each other' } : stated[0]) ?? {
      value: address,
      source: "the repository's name",
    }
  );
}

async function statedPaths(project: Project) {
  const comments = await project.grep('^package [A-Za-z0-9_]+ +// import "', '.go');
  const found = comments.flatMap(({ path, line }) => {
    const [, name = ''] = line.split('"');
    const suffix = `/${posix.dirname(path)}`.replace(/^\/\.$/, '');
    return name.endsWith(suffix) && !isVendored(path)
      ? { value: name.slice(0, name.length - suffix.length), source: path }
      : [];
  });
  for (const [source, pattern] of Object.entries(DECLARATIONS)) {
    found.push({ value: pattern.exec((await readText(project.merged, source)) ?? '')?.[1] ?? '', source });
  }
  return found.filter(({ value }) => isImportPath(value));
}

/** A prefix under which every import leads to one of the project's own folders, and to none from inside itself. */
function prefixOfOwnImports({ base, name }: Project, imports: readonly Import[]): string | undefined {
  const folders = new Set(base.paths.filter((path) => path.endsWith('.go')).map((path) => posix.dirname(path)));
  const vendored = new Set([...folders].filter(isVendored).map((folder) => folder.replace(/^(.*\/)?vendor\//, '')));
  const splits = imports.flatMap(({ path, imported }) =>
    vendored.has(imported)
      ? []
      : imported.split('/').map((_, i, parts) => ({
          path,
          prefix: parts.slice(0, i + 1).join('/'),
          folder: parts.slice(i + 1).join('/') || '.',
        })),
  );
  const plain = (path: string) =>
    posix
      .basename(path)
      .toLowerCase()
      .replace(/^go[-.]?|[-.]go$|\.v\d+$/g, '');
  const candidates = [...groupBy(splits, ({ prefix }) => prefix)].flatMap(([prefix, uses]) => {
    const isOwn = uses.every(
      ({ path, folder }) => folders.has(folder) && (posix.dirname(path) !== folder || path.endsWith('_test.go')),
    );
    const score = unique(uses.map(({ folder }) => folder)).length + Number(plain(prefix) === plain(name));
    return isOwn && score > 1 ? { prefix, score } : [];
  });
  return candidates.sort((a, b) => b.score - a.score)[0]?.prefix;
}
