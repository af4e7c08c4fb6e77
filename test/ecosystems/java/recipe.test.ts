import { expect, test } from 'vitest';
import type { Project } from '../../../ecosystems/ecosystem.ts';
import { java } from '../../../ecosystems/java/index.ts';
import { planOf, projectOf, type ProjectFiles } from '../../support/projects.ts';

async function recipeOf(files: ProjectFiles, repairs: string[] = [], rest: Partial<Project> = {}) {
  const touched = { testFiles: ['core/src/test/java/ATest.java'], fixFiles: ['core/src/main/java/A.java'] };
  return (await planOf(projectOf({ 'core/pom.xml': '<project/>', ...files }, { ...touched, ...rest }), repairs)).recipe;
}

test.each([
  ['[ERROR] Source option 5 is no longer supported. Use 7 or later.', ['jdk 8']],
  ['BUILD FAILED\nbuild.xml:2: this must be compiled on JDK 11 or later', ['jdk 11']],
  ['[WARNING] Java 17 or later is faster\n[INFO] BUILD FAILURE', []],
  ['Fatal error compiling: invalid target release: 17', ['jdk 17']],
  ['compiled by a more recent version of the Java Runtime (class file version 65.0)', ['jdk 21']],
  ['[ERROR] Could not find artifact a.b:c:jar:tests:1.0-SNAPSHOT', ['package-modules']],
  ["Execution failed for task ':web:npmInstall'.", ['skip-task :web:npmInstall']],
  ["Execution failed for task ':compileTestJava'.", []],
])('%s suggests %j', (log, repairs) => {
  expect(java.suggest?.({ at: 'task', log })).toEqual(repairs);
});

test.each([
  ['a.b:site-maven-plugin:1.0:run', 'install-script'],
  ['org.apache.maven.plugins:maven-compiler-plugin:3.1:compile', 'compile-error'],
])('a failure of %s is %s', (goal, cause) => {
  expect(java.diagnose({ at: 'task', log: `[ERROR] Failed to execute goal ${goal} (default)` })).toBe(cause);
});

test('a source that needs JavaFX is left out of every run, unless the pull request touches it', async () => {
  const [viewer, touched] = ['core/src/test/java/Viewer.java', 'core/src/test/java/ViewTest.java'];
  const log = [viewer, touched].map((path) => `/testbed/${path}:2: error: package javafx.scene does not exist`);
  const repairs = java.suggest?.({ at: 'task', log: log.join('\n') });
  const { build } = await recipeOf({}, repairs, { testFiles: [touched] });
  expect(build.map(({ run }) => run)).toEqual([`rm -f -- ${viewer}`]);
});

test('the JDK that the log names replaces earlier guesses', async () => {
  expect((await recipeOf({}, ['newer-toolchain', 'jdk 8'])).toolchain.version).toBe('8');
});

test('of the releases after the table, only long-term ones are used', async () => {
  const releases = ['28.0.1', '29.0.1', '30.0.1'].map((version) => ({ version, released: '2027-10-01' }));
  const later = { date: '2028-06-01T00:00:00Z', releasesOf: () => Promise.resolve(releases) };
  const pom = '<project><release>27</release></project>';
  expect((await recipeOf({ 'core/pom.xml': pom }, [], later)).toolchain.version).toBe('29');
});

test('a module that only a profile lists gets that profile, and keeps the default ones', async () => {
  const profiles = `<profile><id>usual</id><activation><activeByDefault>true</activeByDefault></activation></profile>
    <profile><id>more</id><modules><module>core</module></modules></profile>`;
  const { tests } = await recipeOf({ 'pom.xml': `<project><profiles>${profiles}</profiles></project>` });
  expect(tests[0]?.argv.filter((word) => word.startsWith('-P'))).toEqual(['-Pusual', '-Pmore']);
});

test.each([
  ['src/test/java/a/resources/ATest.java', true],
  ['src/test/resources/java/ATest.java', false],
  ['core/target/generated/src/test/java/ATest.java', false],
])('whether %s can hold tests', (path, expected) => {
  expect(java.isTestSource(path)).toBe(expected);
});

test("a Gradle project needs no build.gradle, and the touched tests' source set gives the task", async () => {
  const files = {
    'settings.gradle': "include ':api'",
    'build.gradle': 'subprojects { sourceSets { intTest } }',
    'api/src/main/A.java': '',
  };
  const { tests } = await recipeOf(files, ['touched-packages'], {
    testFiles: ['api/src/intTest/java/ATest.java'],
    fixFiles: ['api/src/main/A.java'],
  });
  expect([tests[0]?.cwd, tests[0]?.argv.at(-1)]).toEqual(['api', 'intTest']);
});

test('Ant runs the tests nearest to touched data, after a target that compiles through a macro', async () => {
  const data = 'test/parse/cases/Broken.java';
  const files = {
    'build.xml': '<project><import file="${basedir}/ant/all.xml"/></project>',
    'ant/all.xml': '<project><import file="compile.xml"/><import file="../build.xml"/></project>',
    'ant/compile.xml': '<project><target name="compile"><compile-with-ecj destdir="out"/></target></project>',
    'test/parse/src/lib/ParserTest.java': 'package lib;\nimport org.junit.Test;\nclass ParserTest {}',
    'test/print/src/lib/PrinterTest.java': 'package lib;\nimport org.junit.Test;\nclass PrinterTest {}',
    [data]: 'class Broken {',
  };
  const { recipe } = await planOf(projectOf(files, { testFiles: [data], fixFiles: ['src/lib/Parser.java'] }));
  expect(recipe.tests).toMatchObject([{ runner: 'ant', targets: ['test/parse/src'] }]);
  expect(recipe.evidence).toContainEqual(expect.objectContaining({ value: 'Ant, after compile' }));
});
