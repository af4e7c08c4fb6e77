// How a workspace's crates get into the image.
import { posix } from 'node:path';
import { CACHE_FOLDER } from '../../core/image/network/build-files.ts';
import { WORKDIR } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { unique, without } from '../../core/util/text.ts';
import { namedBy, type Project } from '../ecosystem.ts';
import { filesIn, STAGING, step, type Files } from '../shared/plan.ts';
import { NODE, stagedProgram } from '../shared/programs.ts';
import { dependenciesIn, manifestPath, requires, skeletonOf, type Workspace } from './manifests.ts';
import { CARGO_HOME, undatedLockfiles, VENDOR_NEAREST, vendorCommand } from './vendor.ts';

const EDITOR = 'edit-manifests.mjs';
const COMPILER = 'compile-crates.mjs';

interface Setting {
  workspace: Workspace;
  withFix: Workspace;
  /** The folders of the packages that the pull request touches. */
  touched: string[];
  rustVersion: string;
  compileTests: string;
  repairs: readonly string[];
}

export async function dependenciesOf(project: Project, setting: Setting) {
  const { workspace, withFix, touched, rustVersion, compileTests, repairs } = setting;
  const { root } = workspace;
  const lockfile = posix.join(root, 'Cargo.lock');
  const isLocked = project.base.paths.includes(lockfile) && !repairs.includes('no-lockfile');
  const atBase = await skeletonOf(project.base, workspace, { withLockfile: isLocked, rustVersion });
  const atFix = await skeletonOf(project.merged, withFix, { withLockfile: isLocked, rustVersion });
  const lockedOf = (files: Files) =>
    files
      .get(lockfile)
      ?.toString()
      .match(/^checksum = .*|^"checksum .*/gm) ?? [];
  const added = without(dependenciesIn(withFix), dependenciesIn(workspace));
  const fixAdds = added.length > 0 || without(lockedOf(atFix), lockedOf(atBase)).length > 0;
  const sets = fixAdds ? ['base', 'fix'] : ['base'];

  const isNeeded = (name: string) => touched.some((folder) => requires(withFix.manifests.get(folder) ?? {}, name));
  const dropped = namedBy(repairs, 'drop').filter((name) => /^[\w-]+$/.test(name) && !isNeeded(name));
  const hasGit = JSON.stringify([...workspace.manifests, ...withFix.manifests]).includes('"git":');
  const isEdited = dropped.length > 0 || (hasGit && repairs.includes('registry-releases'));
  const takesNearest = isEdited || repairs.includes('nearest-versions');
  const manifests = unique([...workspace.manifests.keys(), ...withFix.manifests.keys()]).map(manifestPath);
  const edit = (folder: string) =>
    shellWords(
      NODE,
      `${CARGO_HOME}/${EDITOR}`,
      dropped.join(','),
      ...manifests.map((path) => posix.join(folder, path)),
    );
  const adjust = (folder: string) => [
    ...(isEdited ? [edit(folder)] : []),
    // Cargo then chooses among the vendored versions.
    ...(project.base.paths.includes(lockfile) && (takesNearest || !isLocked)
      ? [shellWords('rm', '-f', posix.join(folder, lockfile))]
      : []),
  ];

  const useMergeDate = fixAdds || takesNearest || repairs.includes('merge-date');
  const isUndated = !takesNearest && (isLocked || repairs.includes('any-date'));
  const date = isUndated
    ? undefined
    : useMergeDate
      ? project.date
      : await project.lastChanged([...workspace.manifests.keys()].map(manifestPath));
  const target = posix.join(WORKDIR, root, 'target');
  const hasCrates = dependenciesIn(workspace).length > 0;
  const withCache = shellWords(NODE, posix.join(WORKDIR, STAGING, COMPILER), CACHE_FOLDER, target);
  // A program that stops half-way may leave another commit's crates behind.
  const compileAll = `(${withCache} ${compileTests} || ${shellWords('rm', '-rf', target)})`;
  const compile = [...adjust('base'), `cd ${shellWords(posix.join('base', root))}`, compileAll];
  const versions = isLocked ? 'locked' : date ? `as of ${date}` : "today's";

  return {
    resolution: isLocked ? ('lockfile' as const) : date ? ('date' as const) : ('unpinned' as const),
    files: new Map([
      ...filesIn('base', atBase),
      ...(fixAdds ? filesIn('fix', atFix) : []),
      ...(takesNearest ? await stagedProgram(VENDOR_NEAREST) : []),
      ...(isEdited ? await stagedProgram(EDITOR) : []),
      ...(hasCrates ? await stagedProgram(COMPILER) : []),
    ]),
    install: [
      ...(isEdited ? [[`install -D -m644 -t ${CARGO_HOME} ${EDITOR}`, ...sets.map(edit)].join(' && ')] : []),
      vendorCommand(workspace, sets, { isLocked, date, takesNearest, rustVersion }),
    ],
    ...(!isLocked && !date && { lockfiles: undatedLockfiles(workspace, sets) }),
    compile: hasCrates ? [compile.join(' && ')] : [],
    added: fixAdds && added.length === 0 ? ['newer locked versions'] : added.map((each) => each.replace(/ .*/s, '')),
    build: adjust('.').map((run) => step(run)),
    evidence: [
      {
        choice: 'versions',
        value: takesNearest ? `${versions}, or else the nearest` : versions,
        source: isLocked ? 'Cargo.lock' : useMergeDate ? 'the merge' : 'the last change of the manifests',
      },
      ...(isEdited && hasGit
        ? [{ choice: 'git dependencies', value: 'their releases', source: 'their hosts do not answer' }]
        : []),
      ...dropped.map((value) => ({ choice: 'left out', value, source: 'it cannot be had' })),
    ],
  };
}
