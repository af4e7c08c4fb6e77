import { captures, unique } from '../../core/util/text.ts';
import { nearestWith } from '../../core/util/tree.ts';
import {
  diagnosing,
  type Ecosystem,
  type Failure,
  type Given,
  type NoPlan,
  type Plan,
  type Project,
  type Signs,
} from '../ecosystem.ts';
import { findTestCall } from '../shared/ci/test-call.ts';
import { planOf } from '../shared/plan.ts';
import { compareVersions, evidenceOf, NEWER, OLDER, settled } from '../shared/release-lines.ts';
import { GRADLE_FILES, gradleBuild } from './gradle.ts';
import { chooseJdk, jdkToolchain, LINES } from './jdk.ts';
import { mavenBuild } from './maven.ts';
import { ownPackages } from './own-packages.ts';

const SIGNS: Signs = [
  [
    'toolchain-too-old',
    /invalid (target|source) release|release version (9|\d\d) not supported|invalid flag: --|UnsupportedClassVersionError|compiled by a more recent version|class file has wrong version|requires (at least )?(JVM|Java)|module-info\.java.*expected|Minimum supported Gradle/,
  ],
  [
    'toolchain-too-new',
    /option (1\.)?[5-7] is no longer supported|release version [5-7] not supported|Unsupported class file major|package (javax\.(xml\.bind|annotation)|sun\.\w+) does not exist|does not (export|"opens)|com\.sun:tools/,
  ],
  ['warnings-as-errors', /warnings found and -Werror/],
  ['needs-build', /has not been packaged yet|MDEP-(98|187)/],
  ['registry-error', /status code: (429|5\d\d)|Received status code (429|5\d\d)|Connection reset|Read timed out/],
  [
    'package-not-found',
    /Could not (find artifact|resolve|transfer)|Non-resolvable|could not be resolved|was not found in|in offline mode/,
  ],
  ['invalid-manifest', /Non-parseable POM|Malformed POM/],
  ['compile-error', /COMPILATION ERROR|Compilation (fail|error)/],
];

export const java: Ecosystem = {
  name: 'java',
  languages: ['java', 'kotlin', 'scala'],
  manifestNames: ['pom.xml', ...GRADLE_FILES],
  isTestSource: (path) => /\.(java|kt|groovy|scala)$/.test(path) && !path.includes('/resources/'),
  leastSecondsFor: () => 0.2,
  derive,
  ownPackages,
  diagnose: diagnosing(SIGNS),
  suggest,
  repairs: {
    'toolchain-unavailable': [...NEWER, ...OLDER],
    'toolchain-too-old': [...NEWER, 'newer-gradle', 'touched-packages'],
    'toolchain-too-new': ['touched-packages', ...OLDER],
    'warnings-as-errors': ['allow-warnings', 'older-toolchain'],
    'needs-build': ['package-modules', 'touched-packages'],
    'package-not-found': ['touched-packages', 'package-modules', 'declared-repositories', 'other-build-tool'],
    'build-timeout': ['touched-packages'],
    'build-too-large': ['touched-packages'],
    unknown: ['touched-packages'],
    'compile-error': [
      'touched-packages',
      'newer-toolchain',
      'older-toolchain',
      'package-modules',
      'newer-gradle',
      'other-build-tool',
    ],
    'tests-not-run': ['touched-packages'],
    'no-passing-tests': ['touched-packages', 'older-toolchain', 'newer-toolchain'],
  },
  registryCheck: '! command -v mvn || (cd /tmp && mvn -B -q dependency:get -Dartifact=junit:junit:4.12)',
};

function suggest({ log }: Failure): string[] {
  const snapshots = captures(log, /(?:artifact|resolved:|,) ([\w.-]+:[\w.-]+:\w+:[\w.-]+-SNAPSHOT)/g);
  return snapshots.map((each) => `release ${each.replace(/:\w+:(?=[^:]+$)/, ':')}`);
}

async function derive(project: Project, repairs: readonly string[], given: Given): Promise<Plan | NoPlan> {
  const { base, testFiles, fixFiles } = project;
  function modulesWith(names: string[]): string[] {
    // A pom.xml among a test's resources is data.
    const of = (files: readonly string[]) =>
      unique(files.flatMap((file) => nearestWith(base, names, file.replace(/(^|\/)src\/.*/, '$1src')) ?? []));
    return [of(testFiles), of(fixFiles)].find((folders) => folders.length > 0)?.sort() ?? [];
  }
  const ci = await findTestCall(base, ({ words }) =>
    /^(mvnw?|gradlew?) .*\b(test|verify|install|package|check|build)\b/.test(words.join(' ')),
  );
  const forMaven = modulesWith(['pom.xml']);
  const forGradle = modulesWith(GRADLE_FILES);
  const prefersGradle = Boolean(ci?.words[0]?.startsWith('gradle')) !== repairs.includes('other-build-tool');
  const usesGradle = forGradle.length > 0 && (prefersGradle || forMaven.length === 0);
  const build = usesGradle
    ? await gradleBuild(project, forGradle, ci, repairs)
    : await mavenBuild(project, forMaven, ci, repairs);
  if (!build) return { cause: 'invalid-manifest', detail: 'pom.xml cannot be read' };

  const { tool, newestJdk, buildFiles, ...parts } = build;
  const wanted = await chooseJdk(project, buildFiles);
  const runnable =
    newestJdk && compareVersions(wanted.version, newestJdk) > 0
      ? { version: newestJdk, source: `the newest for ${tool}` }
      : wanted;
  const jdk = settled(LINES, runnable, repairs, given.toolchainVersion);
  return planOf({
    ...parts,
    ecosystem: 'java',
    toolchain: jdkToolchain(jdk, tool),
    systemPackages: ci?.systemPackages,
    // Both tools name exact versions.
    resolution: 'lockfile',
    evidence: [evidenceOf('JDK', jdk), ...parts.evidence, ...(ci?.evidence ?? [])],
  });
}
