import { posix } from 'node:path';
import { captures, unique } from '../../core/util/text.ts';
import { folderPath, nearestWith, readText, type Tree } from '../../core/util/tree.ts';
import type { Files } from '../shared/plan.ts';
import { requirementsOf } from './proxy/stand-in.ts';

const LOCAL_FOLDER = /(?:=>|^\s*use|^)\s*"?(\.\.?(?:\/[^\s"]*)?)"?\s*(?:\/\/.*)?$/gm;

/** The go.mod and go.work files, with their checksums, that these modules read, through local replacements too. */
export async function moduleFiles(tree: Tree, modules: readonly string[]): Promise<Files> {
  const workspaces = modules.flatMap((folder) => nearestWith(tree, ['go.work'], posix.join(folder, 'go.mod')) ?? []);
  const manifests = new Set([
    ...modules.map((folder) => posix.join(folder, 'go.mod')),
    ...workspaces.map((folder) => posix.join(folder, 'go.work')),
  ]);
  const files: Files = new Map();
  for (const path of manifests) {
    const text = await readText(tree, path);
    if (text === undefined) continue;
    files.set(path, text);
    const sums = path.endsWith('.mod') ? path.replace(/mod$/, 'sum') : `${path}.sum`;
    const checksums = await tree.read(sums);
    if (checksums) files.set(sums, checksums);
    for (const folder of captures(text, LOCAL_FOLDER)) manifests.add(posix.join(posix.dirname(path), folder, 'go.mod'));
  }
  return files;
}

/** Go refuses to build a module under a go.work that does not list it. */
export function isOutsideWorkspace(files: Files, modules: readonly string[]): boolean {
  const used = [...files]
    .filter(([path]) => path.endsWith('go.work'))
    .flatMap(([path, text]) =>
      captures(text.toString(), LOCAL_FOLDER).map((name) => folderPath(posix.dirname(path), name)),
    );
  return used.length > 0 && modules.some((folder) => !used.includes(folder));
}

/** Each as `module version`. */
export function requirementsIn(files: Files): string[] {
  const manifests = [...files].filter(([path]) => path.endsWith('go.mod'));
  return unique(
    manifests.flatMap(([, text]) => requirementsOf(text.toString()).map(({ path, version }) => `${path} ${version}`)),
  );
}

/** The modules that replace others, each as `module version`. */
export function replacementsIn(files: Files): string[] {
  return captures([...files.values()].join('\n'), /=>\s*(\S+ v\S+)/g);
}

/** The versions that `go` and `toolchain` lines ask for, each with its file. */
export function goVersionsIn(files: Files) {
  return [...files].flatMap(([source, text]) =>
    captures(text.toString(), /^(?:go\s+|toolchain\s+go)(1\.\d+)/gm).map((version) => ({ version, source })),
  );
}
