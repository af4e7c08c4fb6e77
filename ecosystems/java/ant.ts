// Ant builds agree on nothing about tests. So the project's own target compiles its code, and one of ours runs JUnit.
import { posix } from 'node:path';
import { WORKDIR } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { unique } from '../../core/util/text.ts';
import { foldersAbove, isUnder, readText, type Tree } from '../../core/util/tree.ts';
import { childrenAt, descendants, parseXml } from '../../core/util/xml.ts';
import type { Project } from '../ecosystem.ts';
import { step, testCommand } from '../shared/plan.ts';
import { buildFileFor, DEBIAN_JARS, ownSetUp, plainSetUp } from './ant-build-file.ts';
import { REMOVE_CLASSES, type JavaBuild } from './build.ts';
import { classesIn } from './readers/jvm.ts';

const BUILD_FILE = '/opt/ant/taskmill.xml';
const JUNIT = /\bjunit\./;

export async function antBuild(
  project: Project,
  root: string,
  repairs: readonly string[],
): Promise<JavaBuild | undefined> {
  const path = posix.join(root, 'build.xml');
  const buildFiles = await withImports(project.base, path);
  const text = [...buildFiles.values()].join('\n');
  const targets = [...buildFiles.values()].flatMap((each) => childrenAt(parseXml(each), 'project', 'target'));
  const compiling = targets.filter((target) => descendants(target, 'javac').length > 0);
  // A macro or another library's task may call the compiler.
  const main =
    compiling.find(({ attributes }) => !/test|example|demo|sample/i.test(attributes.name ?? '')) ??
    targets.find(({ attributes }) => attributes.name === 'compile') ??
    compiling[0];
  const testRoots = await testRootsOf(project, root);
  if (!main?.attributes.name || testRoots.length === 0) return undefined;

  const own = repairs.includes('own-test-set-up') ? ownSetUp(targets) : undefined;
  const setUp = own ?? plainSetUp(main, testRoots);
  const usesIvy = text.includes('ivy');
  const ant = ['ant', '-noinput', ...(usesIvy ? ['-lib', `${DEBIAN_JARS}/ivy.jar`] : []), '-f', BUILD_FILE];
  return {
    tool: 'ant=1.10',
    systemPackages: ['junit4', ...(usesIvy ? ['ivy'] : [])],
    buildFiles,
    files: new Map([['taskmill.xml', buildFileFor(posix.join(WORKDIR, root), setUp, testRoots)]]),
    install: [`install -D -m644 taskmill.xml ${BUILD_FILE}`],
    // Ant compiles only the files that have changed, and not those that use them.
    prepare: [step(`${shellWords(...ant, 'taskmill-compile')} && ${REMOVE_CLASSES}`, root)],
    tests: [testCommand('ant', [...ant, 'taskmill-test'], { cwd: root, targets: testRoots })],
    testedPackages: testRoots.map((folder) => posix.join(root, folder)),
    evidence: [{ choice: 'build tool', value: `Ant, after ${setUp.depends || 'no target'}`, source: path }],
  };
}

/** A build file and those that it imports, by path. */
async function withImports(tree: Tree, path: string): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  const paths = new Set([path]);
  for (const each of paths) {
    const text = (await readText(tree, each)) ?? '';
    files.set(each, text);
    for (const { attributes } of childrenAt(parseXml(text), 'project', 'import')) {
      const file = (attributes.file ?? '').replace(/^\$\{basedir\}\//, '');
      const imported = posix.join(posix.dirname(file === attributes.file ? each : path), file);
      if (tree.paths.includes(imported)) paths.add(imported);
    }
  }
  return files;
}

/** The touched tests or, if only their data is touched, the tests that are nearest to that. */
async function testsToRun({ merged, testFiles }: Project, root: string): Promise<string[]> {
  async function usingJunit(paths: readonly string[]) {
    const found = [];
    for (const path of paths.filter((each) => each.endsWith('.java') && isUnder(each, root))) {
      const text = (await readText(merged, path)) ?? '';
      if (JUNIT.test(text) || /\bextends \w*Test/.test(text)) found.push(path);
    }
    return found;
  }
  const touched = await usingJunit(testFiles);
  if (touched.length > 0) return touched;
  for (const folder of foldersAbove(testFiles[0] ?? root).filter((each) => isUnder(each, root))) {
    const near = await usingJunit(merged.paths.filter((path) => isUnder(path, folder) && /Test\w*\.java$/.test(path)));
    if (near.length > 0) return near;
  }
  return [];
}

/** The folders in which those tests' packages begin, from the build's root. */
async function testRootsOf(project: Project, root: string): Promise<string[]> {
  const { merged } = project;
  const roots: string[] = [];
  for (const path of await testsToRun(project, root)) {
    const [name = ''] = classesIn(path, (await readText(merged, path)) ?? '');
    const suffix = `/${name.replaceAll('.', '/')}.java`;
    if (path.endsWith(suffix)) roots.push(posix.relative(root, path.slice(0, -suffix.length)) || '.');
  }
  return unique(roots).sort();
}
