import { posix } from 'node:path';
import { isInScope } from '../../core/grading/scope.ts';
import { WORKDIR } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { unique, without } from '../../core/util/text.ts';
import { nearestWith } from '../../core/util/tree.ts';
import type { Given, NoPlan, Plan, Project } from '../ecosystem.ts';
import { findTestCall } from '../shared/ci/test-call.ts';
import { filesIn, planOf, step, testCommand } from '../shared/plan.ts';
import { compareVersions, evidenceOf, finalVersion } from '../shared/release-lines.ts';
import { doctestFiles } from './doctests.ts';
import { featureFlags } from './features.ts';
import { dependenciesIn, readWorkspace, skeletonOf, workspaceOf } from './manifests.ts';
import { chooseRust, LINES } from './rust-version.ts';
import { CARGO_HOME, undatedLockfiles, vendorCommand } from './vendor.ts';
import { WITH_YANKED, WITH_YANKED_SCRIPT } from './yanked-versions.ts';

/** The manual and a second C compiler are removed. They are two thirds of the package. */
const UNUSED = ['share/doc', '*-conda-linux-gnu', 'bin/*-conda-linux-gnu-*', 'lib/gcc', 'libexec/gcc', 'lib/lib*san*'];

/** Where Cargo looks for the first file of a library, a binary or an integration test. */
export function isProgramRoot(path: string): boolean {
  const isRoot = /(^|\/)(lib|main|(tests|src\/bin)\/[^/]+)\.rs$/.test(path);
  return isRoot && !/(^|\/)(examples|benches|fuzz|vendor)\/|(^|\/)tests\/.+\/src\/|\/mod\.rs$/.test(path);
}

export async function derive(project: Project, repairs: readonly string[], given: Given): Promise<Plan | NoPlan> {
  const { base, merged, testFiles, fixFiles } = project;
  const packagesOf = (files: readonly string[]) =>
    unique(files.flatMap((file) => nearestWith(base, ['Cargo.toml'], file) ?? []));
  const [first = '.'] = [...packagesOf(fixFiles.filter((file) => file.endsWith('.rs'))), ...packagesOf(testFiles)];
  const workspace = await workspaceOf(base, first);
  if (!workspace) return { cause: 'invalid-manifest', detail: `${posix.join(first, 'Cargo.toml')} cannot be read` };
  const { root } = workspace;
  const withFix = await readWorkspace(merged, root);

  const chosen = await chooseRust(project, withFix);
  const version = finalVersion(LINES, chosen, repairs, given.toolchainVersion);
  const ci = await findTestCall(base, ({ words }) => /^cargo (\+\S+ )?(test|nextest run)\b/.test(words.join(' ')));
  const features = await featureFlags(project, workspace, ci?.words ?? [], repairs);
  const isNarrow = repairs.includes('touched-packages') || Boolean(given.only);
  const inScope = repairs.includes('touched-packages')
    ? []
    : merged.paths.filter((path) => isProgramRoot(path) && isInScope(path, given.only));
  const tested = packagesOf([...testFiles, ...inScope]);
  const names = tested.flatMap((folder) => workspace.manifests.get(folder)?.package?.name ?? []);
  // Only the long spelling is accepted by every version.
  const packages = isNarrow && names.length > 0 ? names.sort().map((name) => `--package=${name}`) : ['--all'];
  const flags = [
    ...packages,
    ...features.filter((flag) => isNarrow || !flag.includes('/') || compareVersions(version.version, '1.51') >= 0),
  ];

  const added = without(dependenciesIn(withFix), dependenciesIn(workspace));
  const isLocked = base.paths.includes(posix.join(root, 'Cargo.lock')) && !repairs.includes('no-lockfile');
  const atBase = await skeletonOf(base, workspace, isLocked);
  const atFix = await skeletonOf(merged, withFix, isLocked);
  const lockedOf = (files: typeof atBase): string[] =>
    files
      .get(posix.join(root, 'Cargo.lock'))
      ?.toString()
      .match(/^checksum = .*|^"checksum .*/gm) ?? [];
  const fixAdds = added.length > 0 || without(lockedOf(atFix), lockedOf(atBase)).length > 0;
  const useMergeDate = fixAdds || repairs.includes('merge-date');
  const manifests = [...workspace.manifests.keys()].map((folder) => posix.join(folder, 'Cargo.toml'));
  const date =
    isLocked || repairs.includes('any-date')
      ? undefined
      : useMergeDate
        ? project.date
        : await project.lastChanged(manifests);
  const withYanked = date !== undefined && repairs.includes('yanked-versions');
  const { documented, leftOut } = await doctestFiles(project, root);
  const sets = fixAdds ? ['base', 'fix'] : ['base'];
  const options = { cwd: root, env: ci?.env ?? {} };
  const compileTests = shellWords('cargo', 'test', '--no-run', '--tests', ...flags);
  const intoTarget = `CARGO_TARGET_DIR=${shellWords(posix.join(WORKDIR, root, 'target'))}`;

  return planOf({
    ecosystem: 'rust',
    toolchain: { name: 'rust', version: version.version, resolver: 'rust=1.96', unused: UNUSED, setup: [] },
    systemPackages: ci?.systemPackages,
    env: {
      CARGO_HOME,
      CARGO_NET_OFFLINE: 'true',
      CARGO_INCREMENTAL: '0',
      CARGO_PROFILE_DEV_DEBUG: '0',
      CARGO_PROFILE_TEST_DEBUG: '0',
      ...((chosen.isNightly || repairs.includes('nightly')) && { RUSTC_BOOTSTRAP: '1' }),
      ...(repairs.includes('allow-warnings') && { RUSTFLAGS: '--cap-lints=warn' }),
    },
    resolution: isLocked ? 'lockfile' : date ? 'date' : 'unpinned',
    files: new Map([
      ...filesIn('base', atBase),
      ...(fixAdds ? filesIn('fix', atFix) : []),
      ...(withYanked ? [[WITH_YANKED, WITH_YANKED_SCRIPT] as const] : []),
    ]),
    install: [vendorCommand(workspace, sets, { isLocked, date, withYanked })],
    ...(!isLocked && !date && { lockfiles: undatedLockfiles(workspace, sets) }),
    compile:
      dependenciesIn(workspace).length > 0
        ? [`cd ${shellWords(posix.join('base', root))} && ${intoTarget} ${compileTests}`]
        : [],
    added: fixAdds && added.length === 0 ? ['newer locked versions'] : added.map((each) => each.replace(/ .*/s, '')),
    prepare: [step(compileTests, root)],
    build: base.paths.includes(posix.join(root, 'Cargo.lock')) && !isLocked ? [step('rm -f Cargo.lock', root)] : [],
    tests: [
      testCommand('cargo-test', ['cargo', 'test', ...flags], options),
      ...(documented.length > 0
        ? [
            testCommand('cargo-doc', ['cargo', 'test', ...flags], {
              ...options,
              targets: documented.map((file) => posix.relative(root, file)),
            }),
          ]
        : []),
    ],
    ...(leftOut.length > 0 && { doctestsLeftOut: leftOut }),
    ...(repairs.includes('touched-packages') && { testedPackages: tested }),
    evidence: [
      evidenceOf('Rust', version),
      {
        choice: 'versions',
        value: isLocked ? 'locked' : date ? `as of ${date}${withYanked ? ', yanked ones too' : ''}` : "today's",
        source: isLocked ? 'Cargo.lock' : useMergeDate ? 'the merge' : 'the last change of the manifests',
      },
      ...features.map((value) => ({ choice: 'features', value, source: 'CI, and the gates on the touched files' })),
      ...(ci?.evidence ?? []),
    ],
  });
}
