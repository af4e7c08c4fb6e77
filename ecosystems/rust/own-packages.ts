import type { OwnPackage } from '../../core/image/copies.ts';
import { escapePattern } from '../../core/util/text.ts';
import type { Project } from '../ecosystem.ts';
import { fixedPackages } from '../shared/own-packages.ts';
import { readManifest } from './manifests.ts';

export async function ownPackages(project: Project): Promise<OwnPackage[]> {
  const packages: OwnPackage[] = [];
  for (const source of fixedPackages(project, ['Cargo.toml'])) {
    const { name, version, publish } = (await readManifest(project.base, source))?.package ?? {};
    if (!name || publish === false) continue;
    packages.push({
      place: `/${escapePattern(name)}-\\d+\\.[^/]+`,
      source,
      files: ['Cargo.toml'],
      // It is a table where the workspace has the version.
      version: typeof version === 'string' ? version : await project.lastTag(),
    });
  }
  return packages;
}
