import { unique } from '../../core/util/text.ts';
import { nearestWith } from '../../core/util/tree.ts';
import type { Given, NoPlan, Plan, Project } from '../ecosystem.ts';
import { findTestCall } from '../shared/ci/test-call.ts';
import { planOf } from '../shared/plan.ts';
import { compareVersions, evidenceOf, finalVersion } from '../shared/release-lines.ts';
import { GRADLE_FILES } from './files.ts';
import { gradleBuild } from './gradle.ts';
import { chooseJdk, jdkToolchain, LINES } from './jdk.ts';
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
  const jdk = finalVersion(LINES, runnable, repairs, given.toolchainVersion);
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
