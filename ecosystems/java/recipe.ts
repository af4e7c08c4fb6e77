import { shellWords } from '../../core/util/shell.ts';
import { unique, without } from '../../core/util/text.ts';
import { nearestWith } from '../../core/util/tree.ts';
import { namedBy, type Given, type NoPlan, type Plan, type Project } from '../ecosystem.ts';
import { findTestCall } from '../shared/ci/test-call.ts';
import { planOf, step } from '../shared/plan.ts';
import { atLeast, compareVersions, evidenceOf, finalVersion, lineFor } from '../shared/release-lines.ts';
import { antBuild } from './ant.ts';
import { GRADLE_FILES } from './files.ts';
import { gradleBuild } from './gradle.ts';
import { chooseJdk, jdkLines, jdkToolchain } from './jdk.ts';
import { mavenBuild } from './maven.ts';

export async function derive(project: Project, repairs: readonly string[], given: Given): Promise<Plan | NoPlan> {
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
  const [forAnt] = forMaven.length === 0 || repairs.includes('other-build-tool') ? modulesWith(['build.xml']) : [];
  const build = usesGradle
    ? await gradleBuild(project, forGradle, ci, repairs)
    : forAnt
      ? await antBuild(project, forAnt, repairs)
      : await mavenBuild(project, forMaven, ci, repairs);
  if (!build) {
    const detail = forAnt ? 'build.xml has no target that compiles, or no test uses JUnit' : 'pom.xml cannot be read';
    return { cause: 'invalid-manifest', detail };
  }

  const { tool, newestJdk, oldestJdk, buildFiles, ...parts } = build;
  const lines = await jdkLines(project);
  const asked = namedBy(repairs, 'jdk').at(-1);
  const wanted = asked
    ? { version: lineFor(lines, asked), source: 'the build log' }
    : await chooseJdk(project, buildFiles, lines);
  const runnable =
    newestJdk && compareVersions(wanted.version, newestJdk) > 0
      ? { version: newestJdk, source: `the newest for ${tool}` }
      : atLeast(lines, wanted, oldestJdk ? { version: oldestJdk, source: `the oldest for ${tool}` } : undefined);
  const laterRepairs = repairs.slice(repairs.findLastIndex((name) => name.startsWith('jdk ')) + 1);
  const jdk = finalVersion(lines, runnable, laterRepairs, given.toolchainVersion);
  // One source that does not compile would keep all tests of its module from running.
  const leftOut = without(namedBy(repairs, 'without-test'), testFiles);
  const removal = leftOut.length > 0 ? [step(shellWords('rm', '-f', '--', ...leftOut))] : [];
  return planOf({
    ...parts,
    prepare: [...removal, ...(parts.prepare ?? [])],
    build: [...removal, ...(parts.build ?? [])],
    ecosystem: 'java',
    toolchain: jdkToolchain(jdk, tool),
    systemPackages: [...(ci?.systemPackages ?? []), ...(parts.systemPackages ?? [])],
    // These tools name exact versions.
    resolution: 'lockfile',
    evidence: [
      evidenceOf('JDK', jdk),
      ...leftOut.map((value) => ({ choice: 'left out', value, source: 'it needs JavaFX' })),
      ...parts.evidence,
      ...(ci?.evidence ?? []),
    ],
  });
}
