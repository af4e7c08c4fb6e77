import { posix } from 'node:path';
import { shellWords } from '../../core/util/shell.ts';
import { unique } from '../../core/util/text.ts';
import { fileIn, foldersAbove, readText } from '../../core/util/tree.ts';
import type { Given, NoPlan, Plan, Project } from '../ecosystem.ts';
import { findTestCall } from '../shared/ci/test-call.ts';
import { planOf, step } from '../shared/plan.ts';
import { evidenceOf, finalVersion, type ReleaseLines } from '../shared/release-lines.ts';
import { autotools } from './autotools.ts';
import type { BuildSystem } from './build-system.ts';
import { cmake } from './cmake.ts';
import { configureScript } from './configure-script.ts';
import { make } from './make.ts';
import { meson } from './meson.ts';
import { planStandIns } from './stand-ins/index.ts';

/** In the order in which they are tried, where CI shows no preference. */
const BUILD_SYSTEMS = [cmake, meson, autotools, configureScript, make];

/**
 * The versions of GCC that Debian has. Old code gets compatibility flags, as an older GCC would not find Debian's
 * libraries.
 */
const LINES: ReleaseLines = [
  { version: '11', released: '2021-04-27' },
  { version: '12', released: '2022-05-06' },
];

export async function derive(project: Project, repairs: readonly string[], given: Given): Promise<Plan | NoPlan> {
  const { base, testFiles, fixFiles } = project;
  const ci = await findTestCall(base, ({ words }) =>
    /^(ctest\b|meson test|(g?make|ninja|cmake)\b)/.test(words.join(' ')),
  );
  const folders = unique([...testFiles, ...fixFiles].flatMap((file) => foldersAbove(file).reverse()));
  // The outermost build file is the one that defines what the tests link with.
  const rootOf = (system: BuildSystem) => folders.find((folder) => fileIn(base, folder, system.files));
  const inCi = BUILD_SYSTEMS.find(
    (system) => rootOf(system) && ci?.job.some(({ words }) => system.inCi.test(words[0] ?? '')),
  );

  const builds = [];
  for (const system of unique([...(inCi ? [inCi] : []), ...BUILD_SYSTEMS])) {
    const root = rootOf(system);
    const build =
      root && (await system.plan({ project, root, repairs, only: given.only, ci: system === inCi ? ci : undefined }));
    if (build) builds.push({ system, root, build });
  }
  const chosen = builds[repairs.includes('other-build-system') ? 1 : 0] ?? builds[0];
  if (!chosen) return { cause: 'no-test-runner', detail: 'no build file has a target that runs the touched tests' };

  const { system, root } = chosen;
  const { downloads, readsTags, ...build } = chosen.build;
  const limits = build.tests.flatMap(({ runner, cwd, targets }) =>
    ['ctest', 'meson'].includes(runner) ? targets.map((path) => posix.join(cwd, path)) : [],
  );
  const standIns = await planStandIns(project, downloads, repairs);
  // The image has no tags. The last one before the base commit tells nothing of the fix.
  const tag = readsTags ? await project.lastTag() : undefined;
  const tagging = tag
    ? [step(shellWords('git', '-c', 'user.name=none', '-c', 'user.email=none', 'tag', '-am', 'none', '--', tag))]
    : [];
  const gcc = finalVersion(LINES, { version: '12', source: "Debian's" }, repairs, given.toolchainVersion);
  return planOf({
    ...build,
    ecosystem: 'c',
    toolchain: {
      name: 'g++',
      version: gcc.version,
      fromDebian: true,
      tools: ['cmake', 'file', 'ninja-build', 'pkg-config'],
      setup: [],
    },
    systemPackages: [...(ci?.systemPackages ?? []), ...(build.systemPackages ?? []), ...standIns.systemPackages],
    env: { ...standIns.env, ...(await frameworkVariables(project)) },
    files: standIns.files,
    prepare: [...tagging, ...standIns.prepare, ...(build.prepare ?? [])],
    ...(limits.length > 0 && { testedPackages: limits }),
    resolution: 'unpinned',
    install: [...compilerWrappers(gcc.version, repairs), ...(build.install ?? []), ...standIns.install],
    evidence: [
      evidenceOf('GCC', gcc),
      { choice: 'build system', value: system.name, source: system === inCi ? 'CI' : `its files in ${root}` },
      ...build.evidence,
      ...standIns.evidence,
      ...(ci?.evidence ?? []),
    ],
  });
}

/** What makes a framework name its cases, or run with no display, by a sign of it in the tests. */
const FRAMEWORK_VARIABLES: [RegExp, Record<string, string>][] = [
  [/\bBOOST_\w*TEST_CASE/, { BOOST_TEST_LOG_LEVEL: 'test_suite' }],
  [/\bSTART_TEST\b/, { CK_VERBOSITY: 'verbose' }],
  [/<Qt?Test\b/, { QT_QPA_PLATFORM: 'offscreen' }],
];

async function frameworkVariables({ merged, testFiles }: Project): Promise<Record<string, string>> {
  const text = (await Promise.all(testFiles.map((path) => readText(merged, path)))).join('\n');
  return Object.fromEntries(FRAMEWORK_VARIABLES.flatMap(([sign, env]) => (sign.test(text) ? Object.entries(env) : [])));
}

/** Build files override flags in many ways, but all find the compiler on PATH. */
function compilerWrappers(version: string, repairs: readonly string[]): string[] {
  const isOld = repairs.includes('old-dialect');
  const quiet = isOld || repairs.includes('allow-warnings') ? ' -w' : '';
  if (version === '12' && !quiet) return [];
  const wrappers = [
    { names: ['cc', 'gcc'], program: 'gcc', first: isOld ? ' -fcommon' : '' },
    // These headers came with others in older libraries, and SIGSTKSZ was a constant.
    {
      names: ['c++', 'g++'],
      program: 'g++',
      first: isOld
        ? ' -std=gnu++14 -fpermissive -include limits -include stdint.h -DCATCH_CONFIG_NO_POSIX_SIGNALS -DDOCTEST_CONFIG_NO_POSIX_SIGNALS'
        : '',
    },
  ];
  const commands = wrappers.flatMap(({ names, program, first }) =>
    names.map(
      (name) =>
        `printf '%s\\n' '#!/bin/sh' ${shellWords(`exec /usr/bin/${program}-${version}${first} "$@"${quiet}`)} > /usr/local/bin/${name} && chmod +x /usr/local/bin/${name}`,
    ),
  );
  return [commands.join(' && ')];
}
