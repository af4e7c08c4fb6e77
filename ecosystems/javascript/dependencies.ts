import type { Evidence, Recipe } from '../../core/image/recipe.ts';
import { abridged } from '../../core/util/text.ts';
import type { Project } from '../ecosystem.ts';
import type { Repair } from './diagnose.ts';
import type { InstallOptions } from './install-command.ts';
import { installedPartOf, installFiles, withAddedPackages, withRegistryPackagesOnly } from './install-files.ts';
import { dependenciesOf, manifestPath } from './manifest.ts';
import { choosePackageManager, type PackageManager } from './package-manager.ts';
import type { Workspace } from './workspace.ts';

/** How one workspace gets its packages. */
export interface Installation {
  workspace: Workspace;
  manager: PackageManager;
  files: { path: string; content: Buffer }[];
  options: Omit<InstallOptions, 'node'>;
  resolution: Recipe['dependencies']['resolution'];
  added: string[];
  evidence: Evidence[];
}

export async function planInstallation(project: Project, atBase: Workspace, repairs: readonly Repair[]) {
  const extended = await withAddedPackages(atBase, project.merged);
  const { added } = extended;
  const registryOnly = repairs.includes('registry-packages-only');
  const workspace = registryOnly ? withRegistryPackagesOnly(extended.workspace) : extended.workspace;
  const wasTrimmed = JSON.stringify([...workspace.manifests]) !== JSON.stringify([...extended.workspace.manifests]);

  let manager = await choosePackageManager(project.base, workspace);
  if (!manager.lockfile || repairs.includes('no-lockfile')) manager = withoutLockfile(manager, workspace);
  // The merged lockfile has the added packages at the versions of their time, which no other source gives Yarn or pnpm.
  const lockTree =
    added.length > 0 && project.merged.paths.includes(manager.lockfile ?? '') ? project.merged : project.base;
  const frozen = Boolean(manager.lockfile) && added.length === 0 && !wasTrimmed && !repairs.includes('loose-lockfile');

  const useMergeDate = added.length > 0 || repairs.includes('merge-date');
  const manifests = [...workspace.manifests.keys()].map(manifestPath);
  const isDated = manager.name === 'npm' && !frozen;
  const before = !isDated
    ? undefined
    : useMergeDate
      ? project.date
      : await project.lastChanged(manifests, installedPartOf);

  const evidence = [{ choice: 'package manager', value: manager.spec ?? manager.name, source: manager.source }];
  if (manager.lockfile)
    evidence.push({ choice: 'versions', value: frozen ? 'locked' : 'preferred', source: manager.lockfile });
  if (before) {
    const source = useMergeDate ? 'the merge' : 'the last change of the dependencies in package.json';
    evidence.push({ choice: 'versions', value: `as of ${before}`, source });
  }
  if (added.length > 0) evidence.push({ choice: 'added packages', value: abridged(added), source: 'the fix' });

  return {
    workspace,
    manager,
    files: await installFiles(project.base, lockTree, workspace, manager),
    options: {
      frozen,
      before,
      scripts: !repairs.includes('no-install-scripts'),
      legacyPeers: repairs.includes('legacy-peers'),
    },
    resolution: manager.lockfile ? 'lockfile' : before ? 'date' : 'unpinned',
    added,
    evidence,
  } satisfies Installation;
}

/** Only npm can resolve as of a date, so it takes over wherever it understands the manifests. */
function withoutLockfile(manager: PackageManager, { manifests, rootManifest }: Workspace): PackageManager {
  const ranges = [...manifests.values()].flatMap(dependenciesOf);
  const isBeyondNpm = ranges.some(([, range]) => /^(workspace|catalog|link|portal|patch):/.test(range));
  if (isBeyondNpm || (manager.name === 'pnpm' && manifests.size > 1)) return { ...manager, lockfile: undefined };
  // The other manager stays installed, as the project's scripts may call it.
  const needsNode = Math.max(manager.needsNode, rootManifest.workspaces ? 16 : 4);
  return { ...manager, name: 'npm', needsNode, lockfile: undefined };
}
