import { posix } from 'node:path';
import { shellWords } from '../../core/util/shell.ts';
import { captures } from '../../core/util/text.ts';
import { foldersAbove, readText, type Tree } from '../../core/util/tree.ts';
import { diagnoseByLog, type Ecosystem, type Given, type Project } from '../ecosystem.ts';
import { chooseJdk, jdkToolchain, LINES, MAVEN_CENTRAL } from '../java/jdk.ts';
import { ownPackages } from '../java/own-packages.ts';
import { declaredIn, packageOf } from '../shared/package.ts';
import { planOf, step, testCommand, type Files } from '../shared/plan.ts';
import { evidenceOf, finalVersion, VERSION_REPAIRS } from '../shared/release-lines.ts';
import { files } from './files.ts';

const SBT = ['sbt', '-batch', '-Dsbt.server.autostart=false', '-Dsbt.color=false', '-Dsbt.supershell=false'];

/** For every project of a build. `onJvm TASK` leaves out those for Scala.js and Scala Native. */
const SETTINGS = `Test / test / aggregate := false
Test / compile / aggregate := false
Test / parallelExecution := false
Test / testOptions ++= sys.props.get("taskmill.tests").map(names => Tests.Filter(names.split(",").toSet)).toSeq
commands += Command.single("onJvm") { (state, task) =>
  val ids = Project.extract(state).structure.allProjects
    .filterNot(_.autoPlugins.exists(_.label.matches(".*Scala(JS|Native)Plugin")))
    .map(_.id)
  ids.map(id => s"$id/$task").mkString("all ", " ", "") :: state
}
`;

export const scala: Ecosystem = {
  name: 'scala',
  files,
  isTestSource: (path) => /\.(scala|java)$/.test(path) && !path.includes('/resources/'),
  leastSecondsFor: () => 0.3,
  derive,
  ownPackages,
  diagnose: diagnoseByLog([
    {
      cause: 'toolchain-too-old',
      pattern: /UnsupportedClassVersionError|is not a valid choice for '?-(release|target)/,
    },
    {
      cause: 'toolchain-too-new',
      pattern:
        /bad constant pool index|Security Manager is deprecated and|object java\.lang\.Object in compiler mirror/,
    },
    { cause: 'package-not-found', pattern: /Error downloading|unresolved dependency|could not retrieve sbt/ },
    { cause: 'compile-error', pattern: /Compilation failed/ },
  ]),
  repairs: VERSION_REPAIRS,
};

async function buildFiles(tree: Tree, root: string): Promise<Files> {
  const names = tree.paths
    .map((path) => posix.relative(root, path))
    .filter((name) => /^([^/]+\.sbt|project\/(project\/)?[^/]+\.(sbt|scala|properties))$/.test(name));
  const read = async (name: string) => [name, (await readText(tree, posix.join(root, name))) ?? ''] as const;
  return new Map(await Promise.all(names.map(read)));
}

async function derive(project: Project, repairs: readonly string[], given: Given) {
  const { base, merged } = project;
  const { path } = await packageOf(project, files.manifests);
  const root = foldersAbove(path).findLast((folder) => base.paths.includes(posix.join(folder, 'build.sbt'))) ?? '.';
  const before = await buildFiles(base, root);
  const after = await buildFiles(merged, root);
  const texts = { atBase: [...before.values()].join('\n'), withFix: [...after.values()].join('\n') };
  const { added } = declaredIn(texts, (text) => captures(text, /"[\w.-]+"\s*%+\s*"([\w.-]+)"\s*%/g));
  const jdk = finalVersion(LINES, await chooseJdk(project, new Map()), repairs, given.toolchainVersion);
  const compile = shellWords(...SBT, 'onJvm Test/compile');

  return planOf({
    ecosystem: 'scala',
    // Only the launcher, which fetches the version that the build names.
    toolchain: jdkToolchain(jdk, 'sbt=1.10'),
    registry: MAVEN_CENTRAL,
    resolution: 'lockfile',
    // With one source to compile, sbt fetches the compiler and builds its bridge.
    files: new Map([...(added.length > 0 ? after : before), ['Empty.scala', 'object Empty\n'], ['settings', SETTINGS]]),
    install: ['install -D settings ~/.sbt/1.0/taskmill.sbt'],
    compile: [compile],
    added,
    prepare: [step(compile, root)],
    tests: [testCommand('sbt', [...SBT, '-Dsbt.offline=true', 'onJvm Test/test'], { cwd: root })],
    evidence: [evidenceOf('JDK', jdk), { choice: 'build tool', value: 'sbt', source: posix.join(root, 'build.sbt') }],
  });
}
