// Taskmill's own build file for Ant, which imports the project's and runs JUnit.
import XMLBuilder from 'fast-xml-builder';
import { descendants, type Element } from '../../core/util/xml.ts';

export const DEBIAN_JARS = '/usr/share/java';
const TEST_CLASSES = '/tmp/taskmill-classes';
const FOR_THE_JVM = ['classpath', 'bootclasspath', 'jvmarg', 'sysproperty', 'syspropertyset', 'env'];

/** Elements as XMLBuilder takes them. An attribute's name starts with `$`. */
type Xml = Record<string, unknown>;

/** How the tests are compiled and started. */
export interface SetUp {
  /** The project's targets that come first. */
  depends: string;
  compile: Xml;
  junit: Xml;
}

/** The project's `main` target compiles its code, and ours the tests, against every jar that there is. */
export function plainSetUp(main: Element, testRoots: string[]): SetUp {
  const classpath = {
    pathelement: [TEST_CLASSES, ...outputsOf(main), ...testRoots].map(($location) => ({ $location })),
    fileset: [
      { $dir: '.', $includes: '**/*.jar' },
      { $dir: '${user.home}/.ivy2/cache', $includes: '**/jars/*.jar,**/bundles/*.jar', $erroronmissingdir: 'false' },
      { $dir: DEBIAN_JARS, $includes: 'junit4.jar,hamcrest.jar' },
    ],
  };
  const javac = {
    $srcdir: testRoots.join(':'),
    $destdir: TEST_CLASSES,
    $encoding: 'UTF-8',
    $debug: 'true',
    $includeantruntime: 'false',
    classpath,
  };
  return {
    depends: main.attributes.name ?? '',
    compile: { mkdir: [TEST_CLASSES, ...testRoots].map(($dir) => ({ $dir })), javac },
    junit: { assertions: { enable: '' }, classpath },
  };
}

/** As the project's own `junit` task has it: the first that its target `test` leads to, or else the first of all. */
export function ownSetUp(targets: readonly Element[]): SetUp | undefined {
  const reached = new Set(['test']);
  const named = (name: string) => targets.filter(({ attributes }) => attributes.name === name);
  for (const name of reached) {
    for (const { attributes } of named(name))
      attributes.depends?.split(',').forEach((each) => reached.add(each.trim()));
  }
  for (const target of [...[...reached].flatMap(named), ...targets]) {
    const [task] = descendants(target, 'junit');
    if (!task) continue;
    // A target may compile the tests itself, before it runs them.
    const before = target.children.slice(
      0,
      target.children.findIndex((each) => each === task || descendants(each, 'junit').length > 0),
    );
    return {
      depends: target.attributes.depends ?? '',
      compile: { sequential: before.map((each) => asXml([each])) },
      junit: asXml(task.children.filter(({ name }) => FOR_THE_JVM.includes(name))),
    };
  }
  return undefined;
}

export function buildFileFor(basedir: string, { depends, compile, junit }: SetUp, testRoots: string[]): string {
  const fileset = testRoots.map(($dir) => ({ $dir, $includes: '${taskmill.tests}' }));
  const test = {
    $name: 'taskmill-test',
    $depends: 'taskmill-compile',
    mkdir: { $dir: 'taskmill-reports' },
    junit: {
      $fork: 'true',
      $dir: basedir,
      $printsummary: 'true',
      ...junit,
      formatter: { $type: 'xml' },
      batchtest: { $todir: 'taskmill-reports', $skipNonTests: 'true', fileset },
    },
  };
  const target = [{ $name: 'taskmill-compile', $depends: depends, ...compile }, test];
  const project = { $basedir: basedir, import: { $file: `${basedir}/build.xml` }, target };
  const options = { ignoreAttributes: false, attributeNamePrefix: '$', suppressBooleanAttributes: false, format: true };
  return new XMLBuilder(options).build({ project });
}

/** The folders into which a target compiles. */
function outputsOf({ name, attributes, children }: Element): string[] {
  const own = attributes.destdir ?? (name === 'javac' ? attributes.srcdir : undefined);
  return own === undefined ? children.flatMap(outputsOf) : [own];
}

function asXml(elements: readonly Element[]): Xml {
  const byName: Record<string, Xml[] | undefined> = {};
  for (const { name, attributes, children, text } of elements) {
    const own = Object.fromEntries(Object.entries(attributes).map(([key, value]) => [`$${key}`, value]));
    byName[name] = [...(byName[name] ?? []), { ...own, ...asXml(children), ...(text && { '#text': text }) }];
  }
  return byName;
}
