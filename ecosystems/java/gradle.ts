import { posix } from 'node:path';
import { shellWords } from '../../core/util/shell.ts';
import { captures, unique, without } from '../../core/util/text.ts';
import { folderPath, foldersAbove, isUnder, readText, type Tree } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import type { TestCall } from '../shared/ci/test-call.ts';
import { step, testCommand } from '../shared/plan.ts';
import { compareVersions, lineFor, lineOn, type ReleaseLines } from '../shared/release-lines.ts';
import { modulesToTest, type JavaBuild } from './build.ts';
import { GRADLE_FILES } from './files.ts';

const SETTINGS = ['settings.gradle', 'settings.gradle.kts'];

/** The last of each major version that conda-forge has. The wrapper's own download is not used. */
const LINES: ReleaseLines = [
  { version: '5.6', released: '2018-11-26' },
  { version: '6.8', released: '2019-11-08' },
  { version: '7.4', released: '2021-04-09' },
  { version: '8.11', released: '2023-02-13' },
  { version: '9.3', released: '2025-07-31' },
];
const NEWEST_JDK: Record<string, string | undefined> = { '5.6': '11', '6.8': '11', '7.4': '17', '8.11': '21' };

/**
 * Makes every test task run and report whatever the build says, and adds the task that fetches what they need.
 * Plugins come from Central where it has them, as it has Kotlin's, so that one mirror serves.
 */
const INIT_SCRIPT = `if (gradle.respondsTo('beforeSettings'))
  gradle.beforeSettings { it.pluginManagement.repositories { mavenCentral(); gradlePluginPortal() } }
allprojects { project ->
  project.tasks.create('taskmillFetch').doLast {
    project.configurations.matching { it.name ==~ /(test|jvmTest)(Compile|Runtime)Classpath|jacocoAgent/ }.each { it.resolve() }
    System.getProperty('taskmill.fetch', '').tokenize(',').each {
      if (project.repositories) project.configurations.detachedConfiguration(project.dependencies.create(it)).resolvedConfiguration.lenientConfiguration.artifacts*.file
    }
  }
}
gradle.projectsEvaluated {
  gradle.rootProject.allprojects { project ->
    project.tasks.withType(JavaCompile) { options.compilerArgs.removeAll(['-Werror']) }
    project.tasks.withType(Test) { task ->
      task.ignoreFailures = true
      task.failFast = false
      task.setFinalizedBy([])
      task.outputs.upToDateWhen { false }
      task.filter.failOnNoMatchingTests = false
      System.getProperty('taskmill.tests', '').tokenize(',').each { task.filter.includeTestsMatching(it) }
    }
  }
}
`;
const INIT_FILE = '/root/.gradle/init.d/taskmill.gradle';
const COORDINATES = /["']([\w.-]+:[\w.-]+:\d[\w.-]*)["']/g;

export async function gradleBuild(
  project: Project,
  modules: string[],
  ci: TestCall | undefined,
  repairs: readonly string[],
): Promise<JavaBuild> {
  const { base, merged } = project;
  const has = (folder: string, names: string[]) => names.some((name) => base.paths.includes(posix.join(folder, name)));
  const root =
    foldersAbove(posix.join(modules[0] ?? '.', 'build.gradle')).find((folder) => has(folder, SETTINGS)) ??
    modules[0] ??
    '.';
  const buildFiles = await readBuildFiles(base, [root, ...modules]);
  const withFix = await readBuildFiles(merged, [root, ...modules]);
  const declared = (files: Map<string, string>) => captures([...files.values()].join('\n'), COORDINATES);
  const added = without(declared(withFix), declared(buildFiles));

  const wrapper = posix.join(root, 'gradle/wrapper/gradle-wrapper.properties');
  const major = /gradle-(\d+)\.[\d.]+.*\.zip/.exec((await readText(base, wrapper)) ?? '')?.[1];
  const derived = major ? lineFor(LINES, major) : lineOn(LINES, project.date);
  const newer = LINES.find(({ version: line }) => compareVersions(line, derived) > 0)?.version;
  const version = repairs.includes('newer-gradle') ? (newer ?? derived) : derived;

  const projects = base.paths.filter((path) => isUnder(path, root) && GRADLE_FILES.includes(posix.basename(path)));
  const { folders, testedPackages } = modulesToTest(root, modules, projects.length, repairs);
  const script = [...buildFiles.values()].join('\n');
  // Of a multiplatform project, only the JVM's tests run.
  const task = /kotlin\W+multiplatform/i.test(script) ? 'jvmTest' : 'test';
  const gradle = [
    'gradle',
    '--no-daemon',
    '--console=plain',
    '--no-build-cache',
    '-Dorg.gradle.java.installations.auto-download=false',
    ...(/kotlin/i.test(script) ? ['-Pkotlin.compiler.execution.strategy=in-process'] : []),
  ];
  const fetch = added.length > 0 ? [`-Dtaskmill.fetch=${added.join(',')}`] : [];
  // A project's folder is known, and its name is not.
  const inEach = (folder: string) => [...gradle, '--project-dir', folder];
  return {
    tool: `gradle=${version}`,
    newestJdk: NEWEST_JDK[version],
    buildFiles,
    files: new Map([['init.gradle', INIT_SCRIPT]]),
    install: [`install -D init.gradle ${INIT_FILE}`],
    added,
    // A build script is a program that may read any file, so its dependencies can be fetched only beside the source.
    prepare: folders.map((folder) =>
      step(shellWords(...inEach(folder), ...fetch, `${task}Classes`, 'taskmillFetch'), root),
    ),
    tests: folders.map((folder) =>
      testCommand('gradle', [...gradle, '--offline', '--continue', task], {
        cwd: folderPath(root, folder),
        env: ci?.env ?? {},
      }),
    ),
    testedPackages,
    evidence: [
      {
        choice: 'build tool',
        value: `Gradle ${version}, for ${folders.join(', ')}`,
        source: major ? wrapper : 'the date',
      },
    ],
  };
}

async function readBuildFiles(tree: Tree, folders: string[]): Promise<Map<string, string>> {
  const paths = unique(folders.flatMap((folder) => GRADLE_FILES.map((name) => posix.join(folder, name))));
  const entries = paths
    .filter((path) => tree.paths.includes(path))
    .map(async (path) => [path, (await readText(tree, path)) ?? ''] as const);
  return new Map(await Promise.all(entries));
}
