import { expect, test } from 'vitest';
import { readTrs } from '../../../ecosystems/c/readers/automake.ts';
import { FRAMEWORKS } from '../../../ecosystems/c/readers/native-frameworks.ts';
import { readGoTest } from '../../../ecosystems/go/readers/go-test.ts';
import { byJvmSource } from '../../../ecosystems/java/readers/jvm.ts';
import { readDoctests, readLogfile } from '../../../ecosystems/rust/readers/libtest.ts';
import { readJunit } from '../../../ecosystems/shared/readers/junit.ts';

const pairs = (tests: { titles: string[]; status: string | null }[] = []) =>
  tests.map(({ titles, status }) => `${titles.join(' > ')}: ${String(status)}`);

test('go test: a test that never ends has failed, and printed text is no result', () => {
  const events = [
    { Action: 'pass', Package: 'a', Test: 'TestOne/sub' },
    { Action: 'output', Package: 'a', Test: 'TestOne', Output: 'FAIL a [build failed]\n' },
    { Action: 'run', Package: 'a', Test: 'TestExits' },
    { Action: 'fail', Package: 'a' },
    { Action: 'fail', Package: 'c', FailedBuild: 'c.test' },
  ];
  const { packages } = readGoTest(
    [...events.map((event) => JSON.stringify(event)), 'FAIL\tb [build failed]'].join('\n'),
  );
  expect(pairs(packages.get('a')?.tests)).toEqual(['TestOne > sub: pass', 'TestExits: fail']);
  expect([...packages].map(([name, { didNotBuild }]) => [name, didNotBuild])).toEqual([
    ['a', false],
    ['c', true],
    ['b', true],
  ]);
});

test("go test: a panic that an old version files under its test is the package's end too", () => {
  const events = [
    { Action: 'output', Package: 'a', Test: 'TestPanics', Output: 'FAIL\ta\t0.01s\n' },
    { Action: 'fail', Package: 'a', Test: 'TestPanics' },
  ];
  const { packages } = readGoTest(events.map((event) => JSON.stringify(event)).join('\n'));
  expect(packages.get('a')).toMatchObject({ outcome: 'fail', didNotBuild: false, stoppedEarly: true });
});

test('libtest: a message of several lines belongs to one record', () => {
  const log = 'ok a\nfailed: first\nok second b\nignored: slow c\n';
  expect(Object.fromEntries(readLogfile(log, ['a', 'b', 'c']))).toEqual({ a: 'pass', b: 'fail', c: 'skip' });
});

test('doctests are in the order of their lines, and have no line in their names', () => {
  const output =
    'test src/lib.rs - f (line 90) ... FAILED\ntest src/lib.rs - f (line 12) ... ok\ntest src/lib.rs - (line 1) - compile ... ok\n';
  expect(pairs(readDoctests(output).get('src/lib.rs'))).toEqual(['(crate): pass', 'f: pass', 'f: fail']);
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
  expect(pairs(file?.tests)).toEqual(['Inner > works[Object@]: pass', 'again: fail', '"later": skip']);
});

test('Automake: the TAP driver gives a result for each case', () => {
  expect(pairs(readTrs(':test-result: PASS 1 - adds\n:test-result: XPASS 2 - odd\n', 'x'))).toEqual([
    'adds: pass',
    'odd: fail',
  ]);
  expect(pairs(readTrs(':test-result: SKIP\n:global-test-result: SKIP\n', 'x'))).toEqual(['x: skip']);
});

test('JUnit: a class that is skipped as a whole is reported', () => {
  const cases = readJunit('<testsuite><testcase classname="p.ATest" name=""><skipped/></testcase></testsuite>');
  expect(pairs(byJvmSource(cases, () => 'src/ATest.java')[0]?.tests)).toEqual(['(class): skip']);
});

test('Catch2: a skipped section does not hide the others', () => {
  const section = (name: string, results: string, inner = '') =>
    `<Section name="${name}">${inner}<OverallResults ${results}/></Section>`;
  const ran = section('of 3', 'successes="1" failures="0" skipped="false"');
  const wrong = section('of 4', 'successes="0" failures="1" skipped="false"');
  const skipped = section('of none', 'successes="0" failures="0" skipped="true"');
  const report = `<Catch2TestRun>
    <TestCase name="some">${section('twice', 'skipped="false"', ran)}${skipped}<OverallResult success="true" skips="1"/></TestCase>
    <TestCase name="wrong">${wrong}${skipped}<OverallResult success="false" skips="1"/></TestCase>
    <TestCase name="none">${ran}<OverallResult success="true" skips="0"/></TestCase>
  </Catch2TestRun>`;
  expect(Object.fromEntries(FRAMEWORKS[1]!.read(report))).toEqual({
    some: 'skip',
    'some > twice > of 3': 'pass',
    'some > of none': 'skip',
    wrong: 'fail',
    'wrong > of 4': 'fail',
    'wrong > of none': 'skip',
    none: 'pass',
  });
});
