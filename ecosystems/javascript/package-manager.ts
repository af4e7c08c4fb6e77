import { posix } from 'node:path';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { readData, readText, type Tree } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import type { Job } from './install/job.ts';
import type { Workspace } from './workspace.ts';

export interface PackageManager {
  name: Job['manager'];
  /** The npm package to install for it; undefined where the npm that comes with Node will do. */
  spec: string | undefined;
  /** The oldest Node that it runs on. */
  needsNode: number;
  lockfile: string | undefined;
  source: string;
}

const LOCKFILES = {
  pnpm: ['pnpm-lock.yaml'],
  yarn: ['yarn.lock'],
  npm: ['npm-shrinkwrap.json', 'package-lock.json'],
};
type Family = keyof typeof LOCKFILES;

/** By the major version of pnpm: the newest lockfile format that it writes, and the Node that it needs. */
const PNPM_RELEASES = [
  { major: 5, format: 5.2, node: 10 },
  { major: 6, format: 5.3, node: 12 },
  { major: 7, format: 5.4, node: 14 },
  { major: 8, format: 6.1, node: 16 },
  { major: 9, format: 9, node: 18 },
  { major: 10, format: 9, node: 18 },
  { major: 11, format: Infinity, node: 22 },
];

/** It kept the lockfile's format, but has settings that its predecessor would ignore. */
const PNPM_10_SINCE = '2025-02-01';
/** npm had no workspaces before this day, so an earlier project with some used Yarn. */
const NPM_WORKSPACES_SINCE = '2020-10-13';

/** Without `isExact`, any release of the declared major version will do. */
export async function choosePackageManager(
  project: Project,
  workspace: Workspace,
  isExact: boolean,
): Promise<PackageManager> {
  const tree = project.base;
  const inRoot = (name: string) => posix.join(workspace.root, name);
  const lockfileOf = (family: Family) => LOCKFILES[family].map(inRoot).find((path) => tree.paths.includes(path));
  const named = workspace.isBootstrapped ? undefined : workspace.rootManifest.packageManager;
  const declared = /^(npm|yarn|pnpm)@(\d+\.\d+\.\d+(?:-[\w.]+)?)/.exec(named ?? '');
  const version = isExact ? declared?.[2] : declared?.[2]?.split('.')[0];
  const family =
    (workspace.isBootstrapped ? 'yarn' : undefined) ??
    (declared?.[1] as Family | undefined) ??
    (await keptUpToDate(project, lockfileOf)) ??
    (tree.paths.includes(inRoot('pnpm-workspace.yaml')) ? 'pnpm' : undefined) ??
    (workspace.rootManifest.workspaces && project.date < NPM_WORKSPACES_SINCE ? 'yarn' : 'npm');
  const lockfile = lockfileOf(family);
  const lock = (lockfile && (await readText(tree, lockfile))) ?? '';
  const found = {
    lockfile,
    source: declared
      ? `packageManager in ${inRoot('package.json')}`
      : (lockfile ?? (workspace.isBootstrapped ? inRoot('lerna.json') : 'default')),
  };

  if (family === 'npm') return { ...found, name: 'npm', spec: undefined, needsNode: npmNeedsNode(workspace, lock) };
  if (family === 'pnpm') {
    const format = Number(/^lockfileVersion: *['"]?([\d.]+)/m.exec(lock)?.[1] ?? 9);
    const least = version ? parseInt(version) : format >= 9 && project.date >= PNPM_10_SINCE ? 10 : 0;
    const release = PNPM_RELEASES.find(
      (each) => each.major >= least && (version !== undefined || each.format >= format),
    );
    return {
      ...found,
      name: 'pnpm',
      spec: `pnpm@${version ?? release?.major ?? 'latest'}`,
      needsNode: release?.node ?? 22,
    };
  }

  const format = Number(/^__metadata:\s+version: (\d+)/m.exec(lock)?.[1] ?? 0);
  const major = version ? parseInt(version) : format >= 7 ? 4 : format >= 5 ? 3 : format > 0 ? 2 : 1;
  if (major === 1) return { ...found, name: 'yarn', spec: 'yarn@1', needsNode: 4 };
  // Yarn 1 hands over to the release that a repository has checked in.
  const release = await checkedInYarn(tree, workspace.root);
  const spec = release ? 'yarn@1' : `@yarnpkg/cli-dist@${major === 2 ? 2 : (version ?? major)}`;
  return { ...found, name: 'berry', spec, needsNode: major >= 4 ? 18 : 12 };
}

/** A project that changes its package manager often leaves the old lockfile behind. */
async function keptUpToDate(
  project: Project,
  lockfileOf: (family: Family) => string | undefined,
): Promise<Family | undefined> {
  const families = (['pnpm', 'yarn', 'npm'] as const).filter(lockfileOf);
  if (families.length < 2) return families[0];
  const dates = await Promise.all(families.map((family) => project.lastChanged([lockfileOf(family) ?? ''])));
  return families[dates.indexOf(dates.toSorted().at(-1) ?? '')];
}

/** npm 7 brought workspaces and the third lockfile format, and Node 16 is the first long-term line that has it. */
function npmNeedsNode({ rootManifest }: Workspace, lock: string): number {
  return rootManifest.workspaces !== undefined || /"lockfileVersion": *3/.test(lock) ? 16 : 4;
}

async function checkedInYarn(tree: Tree, root: string): Promise<boolean> {
  const settings = await readData(tree, posix.join(root, '.yarnrc.yml'), parseYaml, z.object({ yarnPath: z.string() }));
  return settings !== undefined && tree.paths.includes(posix.join(root, settings.yarnPath));
}
