import { posix } from 'node:path';
import type { Evidence, Recipe } from '../../core/image/recipe.ts';
import { abridged } from '../../core/util/text.ts';
import { namedBy, type Project } from '../ecosystem.ts';
import type { Repair } from './diagnose.ts';
import type { Job } from './install/job.ts';
import { LOCK_FORMATS } from './install/lockfiles/index.ts';
import { remoteOf } from './install/specs.ts';
import { installedPartOf, installFiles, withAddedPackages, withRegistryPackagesOnly } from './install-files.ts';
import { dependenciesOf, manifestPath } from './manifest.ts';
import { BUN_LOCKFILES, inNpmTerms } from './npm-manifests.ts';
import { choosePackageManager, type PackageManager } from './package-manager.ts';
import { withManifests, type Workspace } from './workspace.ts';

/** How one workspace gets its packages. */
export interface Installation {
  workspace: Workspace;
  manager: PackageManager;
  files: { path: string; content: Buffer }[];
  /** Undefined if there is nothing to install. */
  job: Omit<Job, 'node'> | undefined;
  resolution: Recipe['dependencies']['resolution'];
  added: string[];
  evidence: Evidence[];
}

/** How what the tests need differs from what the manifests ask for. */
export interface Needs {
  /** Ranges by name. */
  undeclared: Record<string, string>;
  /** The folders of members. */
  unneeded: string[];
}

export async function planInstallation(
  project: Project,
  atBase: Workspace,
  needs: Needs,
  repairs: readonly Repair[],
): Promise<Installation> {
  const { root } = atBase;
  const usesLockfile = !repairs.includes('no-lockfile');
  let manager = await choosePackageManager(project, atBase, !repairs.includes('nearest-manager'));
  if (!manager.lockfile || !usesLockfile) manager = withoutLockfile(manager, atBase);

  const { workspace: extended, added } = await withAddedPackages(atBase, project.merged);
  let workspace = withNeeds(extended, needs, manager);
  if (repairs.includes('registry-packages-only')) workspace = withRegistryPackagesOnly(workspace);
  if (manager.name === 'npm' && !manager.lockfile) workspace = await inNpmTerms(project.base, workspace, usesLockfile);

  // The merged lockfile has the added packages at the versions that the fix was tested with.
  const lockTree =
    added.length > 0 && project.merged.paths.includes(manager.lockfile ?? '') ? project.merged : project.base;
  const files = await installFiles(project.base, lockTree, workspace, manager);
  const isAsLocked =
    !atBase.isBootstrapped && JSON.stringify([...workspace.manifests]) === JSON.stringify([...atBase.manifests]);
  const frozen = Boolean(manager.lockfile) && isAsLocked && !repairs.includes('loose-lockfile');

  // A frozen lockfile needs no date, unless a release may have to take the place of an address.
  const lock = files.find(({ path }) => path === manager.lockfile)?.content.toString() ?? '';
  const ranges = [...workspace.manifests.values()].flatMap(dependenciesOf);
  const isDated =
    !frozen ||
    ranges.some(([, range]) => remoteOf(range)) ||
    LOCK_FORMATS[manager.name].entries(lock).some(({ remote }) => remote);
  const date = isDated ? await dateFor(project, atBase, added.length > 0 || repairs.includes('merge-date')) : undefined;

  const evidence = [{ choice: 'package manager', value: manager.spec ?? manager.name, source: manager.source }];
  if (manager.lockfile)
    evidence.push({ choice: 'versions', value: frozen ? 'locked' : 'preferred', source: manager.lockfile });
  if (date && !frozen) evidence.push({ choice: 'versions', value: `as of ${date.before}`, source: date.source });
  if (added.length > 0) evidence.push({ choice: 'added packages', value: abridged(added), source: 'the fix' });
  if (needs.unneeded.length > 0)
    evidence.push({ choice: 'members not installed', value: abridged(needs.unneeded), source: 'no test needs them' });

  const needed = [...workspace.manifests.keys()].filter((folder) => !needs.unneeded.includes(folder));
  const compiled = namedBy(repairs, 'compile');
  const job = {
    manager: manager.name,
    lockfile: manager.lockfile && posix.basename(manager.lockfile),
    frozen,
    before: date?.before,
    'ignore-scripts': repairs.includes('no-install-scripts') && compiled.length === 0,
    'legacy-peers': repairs.includes('legacy-peers'),
    'any-platform': repairs.includes('any-platform'),
    only:
      manager.name === 'pnpm' && needs.unneeded.length > 0 ? needed.map((folder) => posix.relative(root, folder)) : [],
    'must-build': compiled,
    keep: namedBy(repairs, 'add').filter((name) =>
      [...workspace.manifests.values()].some(({ optionalDependencies }) => optionalDependencies?.[name]),
    ),
  };
  const isEmpty = ranges.length === 0 && workspace.manifests.size === 1 && !atBase.rootManifest.peerDependencies;
  return {
    workspace,
    manager,
    files,
    job: isEmpty ? undefined : job,
    resolution: manager.lockfile ? 'lockfile' : 'date',
    added,
    evidence,
  };
}

/** pnpm has a filter for members, with which its lockfile and its patches still fit. */
function withNeeds(workspace: Workspace, { undeclared, unneeded }: Needs, { name }: PackageManager): Workspace {
  return withManifests(workspace, (manifest, folder) => {
    if (name !== 'pnpm' && unneeded.includes(folder)) return { name: manifest.name, version: manifest.version };
    if (folder !== workspace.root || Object.keys(undeclared).length === 0) return manifest;
    return { ...manifest, devDependencies: { ...undeclared, ...manifest.devDependencies } };
  });
}

async function dateFor(project: Project, { root, manifests }: Workspace, ofMerge: boolean) {
  if (ofMerge) return { before: project.date, source: 'the merge' };
  const before = await project.lastChanged([...manifests.keys()].map(manifestPath), installedPartOf);
  const bunLock = BUN_LOCKFILES.map((name) => posix.join(root, name)).find((path) => project.base.paths.includes(path));
  const locked = bunLock && (await project.lastChanged([bunLock]));
  return locked && locked > before
    ? { before: locked, source: `the last change of ${bunLock}` }
    : { before, source: 'the last change of the dependencies in package.json' };
}

/** A single package is left to npm, which copes best with old manifests, unless it uses what npm lacks. */
function withoutLockfile(manager: PackageManager, { manifests, rootManifest }: Workspace): PackageManager {
  const ranges = [...manifests.values()].flatMap(dependenciesOf);
  const isBeyondNpm =
    ranges.some(([, range]) => /^(workspace|catalog|link|portal|patch):/.test(range)) || 'resolutions' in rootManifest;
  if (isBeyondNpm || manifests.size > 1) return { ...manager, lockfile: undefined };
  // The other manager stays installed, as the project's scripts may call it.
  return { ...manager, name: 'npm', lockfile: undefined };
}
