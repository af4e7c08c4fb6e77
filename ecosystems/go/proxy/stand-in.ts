// What stands in for a version that the proxy lacks. It is a folder, which needs no line in go.sum.
import { captures } from '../../../core/util/text.ts';
import { sorted } from './versions.ts';

export interface ModuleVersion {
  path: string;
  version: string;
}

const REQUIREMENT = /^\s*(?:require\s+)?"?([^\s"]+\.[^\s"]+)"?\s+(v\S+)\s*(?:\/\/.*)?$/gm;

export function requirementsOf(manifest: string): ModuleVersion[] {
  const required = manifest.replace(/^(exclude|retract)\s*\([^)]*\)/gm, '');
  return [...required.matchAll(REQUIREMENT)].map(([, path = '', version = '']) => ({ path, version }));
}

/** The versions for which Go's output says that the proxy has no file. */
export function missingIn(output: string, proxy: string): ModuleVersion[] {
  const prefix = new URL(proxy).pathname.replace(/\/$/, '');
  return captures(output, /reading https?:\/\/[^/\s]+(\/\S+\/@v\/\S+)\.(?:mod|zip|info): (?:403|404|410)/g).map(
    (file) => {
      const name = decodeURIComponent(file.slice(prefix.length + 1));
      const [path = '', version = ''] = name
        .replace(/!(.)/g, (_, letter: string) => letter.toUpperCase())
        .split('/@v/');
      return { path, version };
    },
  );
}

/** The versions of a module that were compiled when go.sum was written. The others have only their go.mod's checksum. */
export function compiledVersions(path: string, checksums: string): string[] {
  const lines = checksums.split('\n').filter((line) => line.startsWith(`${path} `));
  return sorted(lines.flatMap((line) => /^\S+ ([^\s/]+) /.exec(line)?.[1] ?? []));
}

/** The stand-in's go.mod. It asks for no other version of a module than the project has settled on. */
export function standInManifest(path: string, nearest: string, project: { manifests: string; checksums: string }) {
  const settled = new Set(requirementsOf(project.manifests).map((each) => each.path));
  const lines = requirementsOf(nearest)
    .filter((each) => !settled.has(each.path))
    .map((each) => `require ${each.path} ${compiledVersions(each.path, project.checksums).at(-1) ?? each.version}`);
  return [`module ${path}`, ...(/^go 1\.\d+/m.exec(nearest) ?? []), ...lines, ''].join('\n');
}
