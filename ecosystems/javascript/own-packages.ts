import type { OwnPackage } from '../../core/image/copies.ts';
import { escapePattern } from '../../core/util/text.ts';
import type { Project } from '../ecosystem.ts';
import { fixedPackages } from '../shared/own-packages.ts';
import { readManifest } from './manifest.ts';

export async function ownPackages(project: Project): Promise<OwnPackage[]> {
  const packages: OwnPackage[] = [];
  for (const source of fixedPackages(project, ['package.json'])) {
    const manifest = await readManifest(project.base, source);
    // A private package has no releases, and a stranger's may have its name.
    if (!manifest?.name || manifest.private === true) continue;
    // Projects that release from CI leave a placeholder in the manifest.
    const version = /^(?!0\.0\.0)\d/.test(manifest.version ?? '') ? manifest.version : await project.lastTag();
    packages.push({ place: `/node_modules/${escapePattern(manifest.name)}`, source, files: ['package.json'], version });
  }
  return packages;
}
