import { expect, test } from 'vitest';
import { byJvmSource, classesIn, isTestClass } from '../../../ecosystems/java/readers/jvm.ts';
import { readJunit } from '../../../ecosystems/shared/readers/junit.ts';
import { listed } from './listed.ts';

test.each([
  ['a.QueueTest', 'class QueueTest extends TestCase {}', true],
  ['a.Issue81', 'class Issue81 {\n  @Test\n  void parses() {}\n}', true],
  ['a.Issue82', 'class Issue82 {\n  @org.junit.Test public void parses() {}\n}', true],
  ['a.test.Fixture', '// For a @Test elsewhere.\n@TestOnly\nclass Fixture {}', false],
])('%s', (className, source, expected) => {
  expect(isTestClass(className, source)).toBe(expected);
});

test("JUnit: a rerun's pass is a failure, an address is no part of a name, and a class's own failure is its file's", () => {
  const cases = readJunit(`<testsuite name="p.ATest">
    <testcase classname="p.ATest$Inner" name="works[Object@1b6d3586]" time="0.1"/>
    <testcase classname="p.ATest" name="again"><flakyFailure/></testcase>
    <testcase classname="p.ATest" name="&quot;later&#34;"><skipped/></testcase>
    <testcase classname="p.ATest" name="initializationError"><error/></testcase>
  </testsuite>`);
  const [file] = byJvmSource(cases, (name) => (name === 'p.ATest' ? 'src/ATest.java' : undefined));
  expect(file).toMatchObject({ path: 'src/ATest.java', status: 'failed' });
  expect(listed(file?.tests)).toEqual(['Inner > works[Object@]: pass', 'again: fail', '"later": skip']);
});

test('JUnit: a class that is skipped as a whole is reported', () => {
  const cases = readJunit('<testsuite><testcase classname="p.ATest" name=""><skipped/></testcase></testsuite>');
  expect(listed(byJvmSource(cases, () => 'src/ATest.java')[0]?.tests)).toEqual(['(class): skip']);
});

test.each([
  ['a/ATest.java', 'package a.b;\nclass ATest { class Inner {} }', ['a.b.ATest']],
  ['Specs.kt', 'package a.`in`\n@Slow internal class One {\n  class Inner\n}\nobject Two', ['a.in.One', 'a.in.Two']],
  ['S.scala', 'package a\npackage b\n/* a class of its own */\nfinal class S\npackage object c', ['a.b.S']],
])('the classes in %s', (path, source, names) => {
  expect(classesIn(path, source)).toEqual(names);
});
