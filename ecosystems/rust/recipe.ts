import { posix } from 'node:path';
import { shellWords } from '../../core/util/shell.ts';
import type { Given, NoPlan, Plan, Project } from '../ecosystem.ts';
import { findTestCall } from '../shared/ci/test-call.ts';
import { planOf, step, testCommand } from '../shared/plan.ts';
import { compareVersions, evidenceOf, finalVersion } from '../shared/release-lines.ts';
import { dependenciesOf } from './dependencies.ts';
import { doctestFiles } from './doctests.ts';
import { declaredOnly, featureFlags } from './features.ts';
import { readWorkspace } from './manifests.ts';
import { packagesHolding, selectPackages, touchedWorkspace } from './packages.ts';
import { chooseRust } from './rust-version.ts';
import { compilerVariables, testVariables } from './settings.ts';
import { linkedLibraries } from './system-libraries.ts';
import { CARGO_HOME } from './vendor.ts';

/** The manual and a second C compiler are removed. They are two thirds of the package. */
const UNUSED = ['share/doc', '*-conda-linux-gnu', 'bin/*-conda-linux-gnu-*', 'lib/gcc', 'libexec/gcc', 'lib/lib*san*'];
const RESOLVER = '1.96';
const TEST_CALL = /^cargo (\+\S+ )?(test|insta test|(llvm-cov )?nextest)\b/;

export async function derive(project: Project, repairs: readonly string[], given: Given): Promise<Plan | NoPlan> {
  const workspace = await touchedWorkspace(project);
  if (!workspace) return { cause: 'invalid-manifest', detail: 'Cargo.toml cannot be read' };
  const { root } = workspace;
  const withFix = await readWorkspace(project.merged, root);

  const chosen = await chooseRust(project, withFix);
  const choice = finalVersion(chosen.lines, chosen, repairs, given.toolchainVersion);
  const { version } = choice;
  const ci = await findTestCall(project.base, ({ words }) => TEST_CALL.test(words.join(' ')));
  const inCi = ci?.words ?? [];
  const packages = selectPackages(project, { workspace, withFix, inCi, only: given.only, repairs });
  const wanted = await featureFlags(project, { workspace: withFix, selected: packages.folders, inCi, repairs });
  const takesPrefixes = !packages.flags.includes('--all') || compareVersions(version, '1.51') >= 0;
  const features = wanted.filter((flag) => takesPrefixes || !flag.includes('/'));
  const flagsAtBase = [...packages.flags, ...declaredOnly(features, workspace)];

  const compileTests = shellWords('cargo', 'test', '--no-run', '--tests', ...flagsAtBase);
  const touched = packagesHolding(withFix, project.testFiles);
  const dependencies = await dependenciesOf(project, {
    workspace,
    withFix,
    touched,
    rustVersion: version,
    compileTests,
    repairs,
  });
  const { documented, leftOut } = await doctestFiles(project, root);
  const options = { cwd: root, env: { ...ci?.env, ...(await testVariables(project, root, inCi, repairs)) } };
  const doctests = documented.filter((file) =>
    packagesHolding(workspace, [file]).some((folder) => packages.folders.includes(folder)),
  );
  const libraries = await linkedLibraries(project, root);
  const resolver = `rust=${compareVersions(version, RESOLVER) > 0 ? version : RESOLVER}`;

  return planOf({
    ...dependencies,
    ecosystem: 'rust',
    toolchain: { name: 'rust', version, resolver, unused: UNUSED, setup: [] },
    systemPackages: [...(ci?.systemPackages ?? []), ...libraries],
    env: {
      CARGO_HOME,
      CARGO_NET_OFFLINE: 'true',
      CARGO_INCREMENTAL: '0',
      CARGO_PROFILE_DEV_DEBUG: '0',
      CARGO_PROFILE_TEST_DEBUG: '0',
      ...((chosen.isNightly || repairs.includes('nightly')) && { RUSTC_BOOTSTRAP: '1' }),
      ...(await compilerVariables(project, root, repairs)),
    },
    prepare: [...dependencies.build, step(compileTests, root)],
    tests: [
      testCommand('cargo-test', ['cargo', 'test', ...packages.flags, ...features], options),
      ...(doctests.length > 0
        ? [
            testCommand('cargo-doc', ['cargo', 'test', ...flagsAtBase], {
              ...options,
              targets: doctests.map((file) => posix.relative(root, file)),
            }),
          ]
        : []),
    ],
    ...(leftOut.length > 0 && { doctestsLeftOut: leftOut }),
    ...(packages.testedPackages && { testedPackages: packages.testedPackages }),
    evidence: [
      evidenceOf('Rust', choice),
      ...dependencies.evidence,
      ...features.map((value) => ({ choice: 'features', value, source: 'CI, and the gates on the touched files' })),
      ...libraries.map((value) => ({ choice: 'system package', value, source: 'a crate in Cargo.lock needs it' })),
      ...(ci?.evidence ?? []),
    ],
  });
}
