// Ant builds agree on nothing about tests. So the project's own target compiles its code, and one of ours runs JUnit.
import { posix } from 'node:path';
import XMLBuilder from 'fast-xml-builder';
import { WORKDIR } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { unique } from '../../core/util/text.ts';
import { isUnder, readText } from '../../core/util/tree.ts';
import { childrenAt, descendants, parseXml } from '../../core/util/xml.ts';
import type { Project } from '../ecosystem.ts';
import { step, testCommand } from '../shared/plan.ts';
import type { JavaBuild } from './build.ts';
import { classesIn } from './readers/jvm.ts';

const BUILD_FILE = '/opt/ant/taskmill.xml';
const DEBIAN_JARS = '/usr/share/java';
const TEST_CLASSES = '/tmp/taskmill-classes';
/** Ant compiles only the files that have changed, and not those that use them. */
const REMOVE_CLASSES = "git ls-files -z --others '*.class' | xargs -0r rm";

export async function antBuild(project: Project, root: string): Promise<JavaBuild | undefined> {
  const path = posix.join(root, 'build.xml');
  const text = (await readText(project.base, path)) ?? '';
  const compiling = childrenAt(parseXml(text), 'project', 'target').filter(
    (target) => descendants(target, 'javac').length > 0,
  );
  const main =
    compiling.find(({ attributes }) => !/test|example|demo|sample/i.test(attributes.name ?? '')) ?? compiling[0];
  const testRoots = await testRootsOf(project, root);
  if (!main?.attributes.name || testRoots.length === 0) return undefined;

  const outputs = descendants(main, 'javac').flatMap(({ attributes }) => attributes.destdir ?? attributes.srcdir ?? []);
  const usesIvy = text.includes('ivy');
  const ant = ['ant', '-noinput', ...(usesIvy ? ['-lib', `${DEBIAN_JARS}/ivy.jar`] : []), '-f', BUILD_FILE];
  return {
    tool: 'ant=1.10',
    systemPackages: ['junit4', ...(usesIvy ? ['ivy'] : [])],
    buildFiles: new Map([[path, text]]),
    files: new Map([
      ['taskmill.xml', buildFileFor(posix.join(WORKDIR, root), main.attributes.name, outputs, testRoots)],
    ]),
    install: [`install -D -m644 taskmill.xml ${BUILD_FILE}`],
    prepare: [step(`${shellWords(...ant, 'taskmill-compile')} && ${REMOVE_CLASSES}`, root)],
    tests: [testCommand('ant', [...ant, 'taskmill-test'], { cwd: root, targets: testRoots })],
    testedPackages: testRoots.map((folder) => posix.join(root, folder)),
    evidence: [{ choice: 'build tool', value: `Ant, with the target ${main.attributes.name}`, source: path }],
  };
}

/** The folders in which the touched tests' packages begin, from the build's root. */
async function testRootsOf({ merged, testFiles }: Project, root: string): Promise<string[]> {
  const roots: string[] = [];
  for (const path of testFiles.filter((each) => each.endsWith('.java') && isUnder(each, root))) {
    const [name = ''] = classesIn(path, (await readText(merged, path)) ?? '');
    const suffix = `/${name.replaceAll('.', '/')}.java`;
    if (path.endsWith(suffix)) roots.push(posix.relative(root, path.slice(0, -suffix.length)) || '.');
  }
  return unique(roots).sort();
}

function buildFileFor(basedir: string, target: string, outputs: string[], testRoots: string[]): string {
  const classpath = {
    pathelement: [TEST_CLASSES, ...outputs, ...testRoots].map(($location) => ({ $location })),
    fileset: [
      { $dir: '.', $includes: '**/*.jar' },
      { $dir: '${user.home}/.ivy2/cache', $includes: '**/jars/*.jar,**/bundles/*.jar', $erroronmissingdir: 'false' },
      { $dir: DEBIAN_JARS, $includes: 'junit4.jar,hamcrest.jar' },
    ],
  };
  const compile = {
    $name: 'taskmill-compile',
    $depends: target,
    mkdir: [TEST_CLASSES, ...testRoots].map(($dir) => ({ $dir })),
    javac: {
      $srcdir: testRoots.join(':'),
      $destdir: TEST_CLASSES,
      $encoding: 'UTF-8',
      $debug: 'true',
      $includeantruntime: 'false',
      classpath,
    },
  };
  const fileset = testRoots.map(($dir) => ({ $dir, $includes: '${taskmill.tests}' }));
  const test = {
    $name: 'taskmill-test',
    $depends: 'taskmill-compile',
    mkdir: { $dir: 'taskmill-reports' },
    junit: {
      $fork: 'true',
      $dir: basedir,
      $printsummary: 'true',
      assertions: { enable: '' },
      classpath,
      formatter: { $type: 'xml' },
      batchtest: { $todir: 'taskmill-reports', $skipNonTests: 'true', fileset },
    },
  };
  const project = { $basedir: basedir, import: { $file: `${basedir}/build.xml` }, target: [compile, test] };
  const options = { ignoreAttributes: false, attributeNamePrefix: '$', suppressBooleanAttributes: false, format: true };
  return new XMLBuilder(options).build({ project });
}
