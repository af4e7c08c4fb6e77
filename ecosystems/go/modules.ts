import { posix } from 'node:path';
import { captures, unique } from '../../core/util/text.ts';
import { nearestWith, readText, type Tree } from '../../core/util/tree.ts';
import type { Files } from '../shared/plan.ts';

const LOCAL_FOLDER = /(?:=>|^\s*use|^)\s*"?(\.\.?(?:\/[^\s"]*)?)"?\s*(?:\/\/.*)?$/gm;
const REQUIREMENT = /^\s*(?:require\s+)?(\S+\.\S+\s+v\S+)\s*(?:\/\/.*)?$/gm;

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

/** Each as `module version`. */
export function requirementsIn(files: Files): string[] {
  const manifests = [...files].filter(([path]) => path.endsWith('go.mod'));
  return unique(manifests.flatMap(([, text]) => captures(text.toString(), REQUIREMENT)));
}

/** The versions that `go` and `toolchain` lines ask for, each with its file. */
export function goVersionsIn(files: Files) {
  return [...files].flatMap(([source, text]) =>
    captures(text.toString(), /^(?:go\s+|toolchain\s+go)(1\.\d+)/gm).map((version) => ({ version, source })),
  );
}
