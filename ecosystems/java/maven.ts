import { posix } from 'node:path';
import { REGISTRIES } from '../../core/image/network/network.ts';
import { shellWords } from '../../core/util/shell.ts';
import { without } from '../../core/util/text.ts';
import { isUnder } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import type { TestCall } from '../shared/ci/test-call.ts';
import { filesIn, step, testCommand, type Files } from '../shared/plan.ts';
import { NODE, stagedProgram } from '../shared/programs.ts';
import { modulesToTest, PROGRAMS, REMOVE_CLASSES, type JavaBuild } from './build.ts';
import { INTEGRATION_TEST } from './files.ts';
import {
  declaredRepositories,
  outsideArtifacts,
  ownArtifacts,
  profilesFor,
  reactorOf,
  readReactor,
  rewritesClasses,
  type Reactor,
} from './poms.ts';

const PROGRAM = 'maven-with-stand-ins.mjs';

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
  ...['findbugs', 'cpd', 'forbiddenapis', 'modernizer', 'revapi', 'sort', 'prettier', 'editorconfig', 'mdep.analyze'],
].map((name) => `-D${name}.skip=true`);

const TEST_OPTIONS = [
  '-Dmaven.test.failure.ignore=true',
  '-DfailIfNoTests=false',
  '-Dsurefire.failIfNoSpecifiedTests=false',
  '-Dsurefire.skipAfterFailureCount=0',
];

const mirror = (id: string, of: string, url: string) =>
  `<mirror><id>${id}</id><mirrorOf>${of}</mirrorOf><url>${url}</url></mirror>`;

/** Many repositories that old builds name are gone, and each costs a time-out for every artifact. */
function settingsFor(reactor: Reactor, repairs: readonly string[]): string[] {
  const declared = declaredRepositories(reactor);
  const isElsewhere = ({ url }: { url: string }) => !/^file:|^\$|repo1?\.maven\.(apache\.)?org/.test(url);
  const usesDeclared =
    repairs.findLast((name) => name === 'declared-repositories' || name === 'stand-ins') === 'declared-repositories';
  if (usesDeclared && declared.some(isElsewhere)) return [];
  const isCentralMoved = declared.some(
    (each) => each.id === 'central' && (isElsewhere(each) || each.url.startsWith('http:')),
  );
  // A repository in the project's own folders is not external.
  const mirrors = [
    mirror('none', 'external:*,!central', 'file:///nowhere'),
    ...(isCentralMoved ? [mirror('central', 'central', REGISTRIES.maven.url)] : []),
  ];
  return [
    `mkdir -p ~/.m2 && echo ${shellWords(`<settings><mirrors>${mirrors.join('')}</mirrors></settings>`)} > ~/.m2/settings.xml`,
  ];
}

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

  // Snapshots are not kept, and without its parent no POM can be read.
  const hasStandIns =
    repairs.includes('stand-ins') || outsideArtifacts(reactor, 'parent').some((each) => each.endsWith('-SNAPSHOT'));
  const inReactor = modules.filter((folder) => poms.has(posix.join(folder, 'pom.xml')));
  const { folders, testedPackages } = modulesToTest(root, inReactor, poms.size, repairs);
  const selection = folders.includes('.') ? [] : ['--projects', folders.join(','), '--also-make'];
  const profiles = profilesFor(reactor, inReactor).map((id) => `-P${id}`);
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
    ...profiles,
    ...selection,
  ];
  const optionsFile = posix.join(root, '.mvn/maven.config');
  const options = await project.base.read(optionsFile);
  const sets: Record<string, Files> = { base: poms, ...(added.length > 0 && { fix: withFix.poms }) };
  const staged = Object.entries(sets).flatMap(([name, files]) => [
    ...filesIn(name, new Map([...files, ...(options ? [[optionsFile, options] as const] : [])])),
  ]);
  const online = hasStandIns ? [NODE, `${PROGRAMS}/${PROGRAM}`, ownArtifacts(withFix).join(','), ...mvn] : mvn;
  // Surefire passes these over unless they are named, and Failsafe would need the whole project packaged.
  const integrationTests = project.testFiles.filter((path) => INTEGRATION_TEST.test(path) && isUnder(path, root));

  return {
    tool: 'maven=3.9',
    buildFiles: poms,
    env: { MAVEN_OPTS: '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC' },
    files: new Map([...staged, ...(hasStandIns ? await stagedProgram(PROGRAM) : [])]),
    install: [
      ...settingsFor(reactor, repairs),
      ...(hasStandIns ? [`install -D -m644 -t ${PROGRAMS} ${PROGRAM}`] : []),
      // With no sources some plugins must fail. This only fills the cache; the task layer's build is the one that counts.
      ...Object.keys(sets).map(
        (name) =>
          `cd ${shellWords(posix.join(name, root))} && ${shellWords(...online, '--quiet', '--fail-never', '-DskipTests', 'test')}`,
      ),
    ],
    added,
    // Surefire fetches its provider only when it has a class to run, so it is given all of them and no method.
    prepare: [
      step(shellWords(...online, ...TEST_OPTIONS, `-Dtest=${anyTestOf(project)}#taskmillRunsNothing`, phase), root),
      ...(rewritesClasses(withFix) ? [step(REMOVE_CLASSES, root)] : []),
    ],
    tests: [
      testCommand('maven', [...mvn, '--offline', ...TEST_OPTIONS, phase], {
        cwd: root,
        targets: [...folders, ...integrationTests.map((path) => posix.relative(root, path))],
        env: ci?.env ?? {},
      }),
    ],
    testedPackages,
    evidence: [
      { choice: 'build tool', value: `Maven, for ${folders.join(', ')}`, source: posix.join(root, 'pom.xml') },
      ...(hasStandIns
        ? [
            {
              choice: 'stand-ins',
              value: 'for what cannot be had, and for plugins that fail',
              source: 'the build log names them',
            },
          ]
        : []),
    ],
  };
}

/** Old versions of Surefire take only one pattern together with a method. */
function anyTestOf({ testFiles }: Project): string {
  const names = testFiles.filter((path) => /\.(java|kt|groovy|scala)$/.test(path)).map((path) => posix.basename(path));
  return names.length === 0 || names.some((name) => name.includes('Test')) ? '*Test*' : '*';
}
