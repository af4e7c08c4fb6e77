import { posix } from 'node:path';
import { shellWords } from '../../core/util/shell.ts';
import { unique, without } from '../../core/util/text.ts';
import { namedBy, type Project } from '../ecosystem.ts';
import type { TestCall } from '../shared/ci/test-call.ts';
import { filesIn, step, testCommand, type Files } from '../shared/plan.ts';
import { modulesToTest, type JavaBuild } from './build.ts';
import { outsideArtifacts, ownArtifacts, reactorOf, readReactor } from './poms.ts';

const REPOSITORY = '/root/.m2/repository';

/** Checks and reports that builds bind to the phases before `test`. Several need git history or the network. */
const SKIPPED = [
  ...[
    'enforcer',
    'checkstyle',
    'spotless.check',
    'spotless.apply',
    'fmt',
    'formatter',
    'impsort',
    'rat',
    'license',
    'jacoco',
  ],
  ...['animal.sniffer', 'pmd', 'spotbugs', 'japicmp', 'maven.javadoc', 'maven.gitcommitid', 'maven.buildNumber'],
].map((name) => `-D${name}.skip=true`);

const TEST_OPTIONS = [
  '-Dmaven.test.failure.ignore=true',
  '-DfailIfNoTests=false',
  '-Dsurefire.failIfNoSpecifiedTests=false',
  '-Dsurefire.skipAfterFailureCount=0',
];

/** Many repositories that old builds name are gone, and each costs a time-out for every artifact. */
const CENTRAL_ONLY =
  '<settings><mirrors><mirror><id>none</id><mirrorOf>*,!central</mirrorOf><url>file:///nowhere</url></mirror></mirrors></settings>';

export async function mavenBuild(
  project: Project,
  modules: string[],
  ci: TestCall | undefined,
  repairs: readonly string[],
): Promise<JavaBuild | undefined> {
  const reactor = await reactorOf(project.base, modules[0] ?? '.');
  const { root, poms } = reactor;
  if (poms.size === 0) return undefined;
  const withFix = await readReactor(project.merged, root);
  const needs = (each: typeof reactor) =>
    (['parent', 'dependency', 'plugin'] as const).flatMap((kind) => outsideArtifacts(each, kind));
  const added = without(needs(withFix), needs(reactor));

  const own = ownArtifacts(reactor);
  const snapshots = unique([
    ...[reactor, withFix].flatMap((each) => outsideArtifacts(each, 'parent')),
    ...namedBy(repairs, 'release'),
  ]).filter((each) => /^[\w.-]+:[\w.-]+:[\w.-]+-SNAPSHOT$/.test(each) && !own.includes(each.split(':')[1] ?? ''));
  const inReactor = modules.filter((folder) => poms.has(posix.join(folder, 'pom.xml')));
  const { folders, testedPackages } = modulesToTest(root, inReactor, poms.size, repairs);
  const selection = folders.includes('.') ? [] : ['--projects', folders.join(','), '--also-make'];
  const lenient = repairs.includes('allow-warnings')
    ? ['-Dmaven.compiler.failOnWarning=false', '-Dmaven.compiler.showWarnings=false']
    : [];
  // A module that needs another's jar, and not just its classes, builds only up to `package`.
  const phase = repairs.includes('package-modules') ? 'package' : 'test';
  const mvn = [
    'mvn',
    '--batch-mode',
    '--no-transfer-progress',
    '--no-snapshot-updates',
    ...SKIPPED,
    ...lenient,
    ...selection,
  ];
  const settings = repairs.includes('declared-repositories')
    ? []
    : [`mkdir -p ~/.m2 && echo ${shellWords(CENTRAL_ONLY)} > ~/.m2/settings.xml`];
  const sets: Record<string, Files> = { base: poms, ...(added.length > 0 && { fix: withFix.poms }) };

  return {
    tool: 'maven=3.9',
    buildFiles: poms,
    env: { MAVEN_OPTS: '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC' },
    files: new Map(Object.entries(sets).flatMap(([name, files]) => [...filesIn(name, files)])),
    install: [
      ...settings,
      ...snapshots.map(releaseAsSnapshot),
      // With no sources some plugins must fail. This only fills the cache; the task layer's build is the one that counts.
      ...Object.keys(sets).map(
        (name) =>
          `cd ${shellWords(posix.join(name, root))} && ${shellWords(...mvn, '--quiet', '--fail-never', '-DskipTests', 'test')}`,
      ),
    ],
    added,
    // Surefire fetches its provider only when it has a class to run, so it is given all of them and no method.
    prepare: [step(shellWords(...mvn, ...TEST_OPTIONS, '-Dtest=*Test*#taskmillRunsNothing', phase), root)],
    tests: [
      testCommand('maven', [...mvn, '--offline', ...TEST_OPTIONS, phase], {
        cwd: root,
        targets: folders,
        env: ci?.env ?? {},
      }),
    ],
    testedPackages,
    evidence: [
      { choice: 'build tool', value: `Maven, for ${folders.join(', ')}`, source: posix.join(root, 'pom.xml') },
      ...snapshots.map((value) => ({ choice: 'its release stands in for', value, source: 'snapshots are not kept' })),
    ],
  };
}

/** Puts the newest release up to a snapshot's version into the local repository, under the snapshot's name. */
function releaseAsSnapshot(coordinates: string): string {
  const [group = '', artifact = '', snapshot = ''] = coordinates.split(':');
  const folder = `${REPOSITORY}/${group.replaceAll('.', '/')}/${artifact}`;
  const get = (version: string, kind: string) =>
    `mvn -B -q dependency:get -Dtransitive=false -Dartifact=${group}:${artifact}:${version}:${kind}`;
  const copy = (kind: string) =>
    `${get('$release', kind)} && install -D $release/${artifact}-$release.${kind} ${snapshot}/${artifact}-${snapshot}.${kind}`;
  const releases = `grep -oP '(?<=<version>)[\\w.]+(?=<)' maven-metadata-central.xml`;
  return [
    // Asking for the newest release makes Maven fetch the list of them all.
    get('RELEASE', 'pom'),
    `cd ${folder}`,
    `release=$(${releases} | cat - <(echo ${snapshot}) | sort -V | grep -B1 -m1 SNAPSHOT | head -1)`,
    copy('pom'),
    `(grep -q '<packaging>pom<' ${snapshot}/*.pom || (${copy('jar')}))`,
  ].join(' && ');
}
