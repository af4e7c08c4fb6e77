import { posix } from 'node:path';
import { shellWords } from '../../core/util/shell.ts';
import { captures, escapePattern, unique, without } from '../../core/util/text.ts';
import { fileIn, folderPath, foldersAbove, isUnder, readText, type Tree } from '../../core/util/tree.ts';
import { namedBy, type Project } from '../ecosystem.ts';
import type { TestCall } from '../shared/ci/test-call.ts';
import { step, testCommand } from '../shared/plan.ts';
import { NODE, stagedProgram } from '../shared/programs.ts';
import { compareVersions, lineFor, lineOn, type ReleaseLines } from '../shared/release-lines.ts';
import { modulesToTest, PROGRAMS, type JavaBuild } from './build.ts';
import { GRADLE_FILES } from './files.ts';
import { CENTRAL_ONLY, INIT_SCRIPT } from './init-scripts.ts';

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

const INIT_FOLDER = '/root/.gradle/init.d';
const PROGRAM = 'gradle-without-plugins.mjs';
const LEAVE_OUT = [NODE, `${PROGRAMS}/${PROGRAM}`, `${PROGRAMS}/left-out.json`];
/** A project's folder, and the name of one of its source sets. */
const SOURCE_SET = /^((?:[^/]+\/)*?)src\/(\w+)\//;
const COORDINATES = /["']([\w.-]+:[\w.-]+:\d[\w.-]*)["']/g;

export async function gradleBuild(
  project: Project,
  scripted: string[],
  ci: TestCall | undefined,
  repairs: readonly string[],
): Promise<JavaBuild> {
  const { base, merged } = project;
  const has = (folder: string, names: string[]) => names.some((name) => base.paths.includes(posix.join(folder, name)));
  const root =
    foldersAbove(posix.join(scripted[0] ?? '.', 'build.gradle')).find((folder) => has(folder, SETTINGS)) ??
    scripted[0] ??
    '.';
  const settings = (await readText(base, fileIn(base, root, SETTINGS) ?? '')) ?? '';
  const modules = touchedProjects(project, scripted, settings);
  const buildFiles = await readBuildFiles(base, [root, ...modules]);
  const withFix = await readBuildFiles(merged, [root, ...modules]);
  const declared = (files: Map<string, string>) => captures([...files.values()].join('\n'), COORDINATES);
  const added = without(declared(withFix), declared(buildFiles));

  const wrapper = posix.join(root, 'gradle/wrapper/gradle-wrapper.properties');
  const major = /gradle-(\d+)\.[\d.]+.*\.zip/.exec((await readText(base, wrapper)) ?? '')?.[1];
  const derived = major ? lineFor(LINES, major) : lineOn(LINES, project.date);
  const newer = LINES.find(({ version: line }) => compareVersions(line, derived) > 0)?.version;
  const version = repairs.includes('newer-gradle') ? (newer ?? derived) : derived;

  const projects = unique(
    base.paths.flatMap((path) => (isUnder(path, root) ? (SOURCE_SET.exec(path)?.[1] ?? []) : [])),
  );
  const { folders, testedPackages } = modulesToTest(root, modules, projects.length, repairs);
  const script = [...buildFiles.values()].join('\n');
  const task = testTaskOf(project, script);
  const gradle = [
    'gradle',
    '--no-daemon',
    '--console=plain',
    '--no-build-cache',
    '-Dorg.gradle.java.installations.auto-download=false',
    ...(/kotlin/i.test(script) ? ['-Pkotlin.compiler.execution.strategy=in-process'] : []),
    ...namedBy(repairs, 'skip-task').map((path) => `--exclude-task=${path}`),
  ];
  const leavesOut = repairs.includes('stand-ins');
  const fetch = added.length > 0 ? [`-Dtaskmill.fetch=${added.join(',')}`] : [];
  // A project's folder is known, and its name is not.
  const inEach = (folder: string) => [...(leavesOut ? LEAVE_OUT : []), ...gradle, '--project-dir', folder];
  return {
    tool: `gradle=${version}`,
    newestJdk: NEWEST_JDK[version],
    oldestJdk: compareVersions(version, '9') >= 0 ? '17' : undefined,
    buildFiles,
    files: new Map([
      ['taskmill.gradle', INIT_SCRIPT],
      ...(leavesOut ? [['central.gradle', CENTRAL_ONLY] as const, ...(await stagedProgram(PROGRAM))] : []),
    ]),
    install: [
      `install -D -t ${INIT_FOLDER} *.gradle`,
      ...(leavesOut ? [`install -D -m644 -t ${PROGRAMS} ${PROGRAM}`] : []),
    ],
    added,
    // A build script is a program that may read any file, so its dependencies can be fetched only beside the source.
    prepare: folders.map((folder) =>
      step(shellWords(...inEach(folder), ...fetch, `-Dtaskmill.set=${task}`, `${task}Classes`, 'taskmillFetch'), root),
    ),
    build: leavesOut ? [step(shellWords(...LEAVE_OUT))] : [],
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
      ...(leavesOut
        ? [
            {
              choice: 'left out',
              value: 'what Maven Central lacks, and what uses it',
              source: 'the build log names them',
            },
          ]
        : []),
    ],
  };
}

/** The projects of the touched tests. A project's script may have the project's name, or there may be none. */
function touchedProjects({ base, testFiles }: Project, scripted: string[], settings: string): string[] {
  const isProject = (folder: string) =>
    fileIn(base, folder, ['*.gradle', '*.gradle.kts']) !== undefined ||
    new RegExp(`["':]${escapePattern(posix.basename(folder))}["']`).test(settings);
  const folders = unique(testFiles.map((path) => folderPath(SOURCE_SET.exec(path)?.[1] ?? '.')));
  const areInside = folders.every(
    (folder) => folder !== '.' && isProject(folder) && base.paths.some((path) => isUnder(path, folder)),
  );
  return areInside && folders.length > 0 ? folders.sort() : scripted;
}

/** By convention, a source set's tests are run by the task of the same name. */
function testTaskOf({ testFiles }: Project, script: string): string {
  // Of a multiplatform project, only the JVM's tests run.
  if (/kotlin\W+multiplatform/i.test(script)) return 'jvmTest';
  const [set = 'test', ...others] = unique(testFiles.flatMap((path) => SOURCE_SET.exec(path)?.[2] ?? []));
  return others.length === 0 && set.endsWith('Test') && script.includes(set) ? set : 'test';
}

async function readBuildFiles(tree: Tree, folders: string[]): Promise<Map<string, string>> {
  const paths = unique(folders.flatMap((folder) => GRADLE_FILES.map((name) => posix.join(folder, name))));
  const entries = paths
    .filter((path) => tree.paths.includes(path))
    .map(async (path) => [path, (await readText(tree, path)) ?? ''] as const);
  return new Map(await Promise.all(entries));
}
