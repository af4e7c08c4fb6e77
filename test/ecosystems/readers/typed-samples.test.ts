// Samples that we typed, for what no saved report shows: edge cases, and tools that have not been recorded.
import { expect, test } from 'vitest';
import { readDartTest } from '../../../ecosystems/dart/readers/dart-test.ts';
import { readTrx } from '../../../ecosystems/fsharp/readers/trx.ts';
import { readGoTest } from '../../../ecosystems/go/readers/go-test.ts';
import { readHspec } from '../../../ecosystems/haskell/readers/console-text.ts';
import { readJunit } from '../../../ecosystems/shared/readers/junit.ts';
import { bySwiftModule } from '../../../ecosystems/swift/readers/swift-test.ts';
import { listed } from './listed.ts';

test("Hspec: the build's log, a test's notes and the list of failures are no tests", () => {
  const text = `Building test suite 'spec'..
[1 of 2] Compiling Main

Numbers
  twice
    doubles [✔]
      +++ OK, passed 100 tests.
      a note [✔]
    halves [x] [✘] (12ms)
  of words [‐]
    # PENDING: No reason given

Failures:

  1) Numbers.twice halves [x]

3 examples, 1 failure, 1 pending
`;
  expect(listed(readHspec(text).tests)).toEqual([
    'Numbers > twice > doubles: pass',
    'Numbers > twice > halves [x]: fail',
    'Numbers > of words: skip',
  ]);
  expect([readHspec(text).ended, readHspec(text.slice(0, 120)).ended]).toEqual([true, false]);
});

test("TRX: xUnit's and NUnit's names give the same kind of id, in a fixed order", () => {
  const result = (id: number, name: string, outcome: string) =>
    `<UnitTestResult testId="${id}" testName="${name}" outcome="${outcome}" />`;
  const definition = (id: number) => `<UnitTest id="${id}"><TestMethod className="Lib.Tests" name="m" /></UnitTest>`;
  const trx = (summary: string) => `\uFEFF<?xml version="1.0" encoding="utf-8"?>
<TestRun xmlns="http://microsoft.com/schemas/VisualStudio/TeamTest/2010">
  <Results>${result(1, 'Lib.Tests.of(n: &quot;1&quot;)', 'Failed')}${result(2, 'failed sums', 'Passed')}${result(3, 'later', 'NotExecuted')}</Results>
  <TestDefinitions>${[1, 2, 3].map(definition).join('')}</TestDefinitions>
  <ResultSummary>${summary}</ResultSummary>
</TestRun>`;
  expect(listed(readTrx(trx('')).tests)).toEqual([
    'Lib.Tests > failed sums: pass',
    'Lib.Tests > later: skip',
    'Lib.Tests > of(n: "1"): fail',
  ]);
  const crash = '<RunInfos><RunInfo><Text>The active test run was aborted. Reason: crash</Text></RunInfo></RunInfos>';
  expect([readTrx(trx('')).ended, readTrx(trx(crash)).ended]).toEqual([true, false]);
});

test('Dart: loading and hooks belong to the file, and a late error fails a test that had passed', () => {
  const suite = (id: number, path: string) => ({ type: 'suite', suite: { id, path, platform: 'vm' } });
  const start = (id: number, suiteID: number, name: string, groupIDs = [9]) => ({
    type: 'testStart',
    test: { id, suiteID, name, groupIDs },
  });
  const done = (testID: number, result = 'success', skipped = false) => ({ type: 'testDone', testID, result, skipped });
  const events = [
    ...[suite(0, 'test/a_test.dart'), suite(1, 'test/b_test.dart'), suite(2, 'test/c_test.dart')],
    ...[start(10, 0, 'loading test/a_test.dart', []), start(11, 1, 'loading test/b_test.dart', []), done(10)],
    ...[done(11, 'error'), start(12, 0, 'loading works'), start(13, 2, 'sums (setUpAll)'), done(13, 'error')],
    ...[done(12), start(14, 0, 'late'), done(14), start(15, 0, 'later'), done(15, 'success', true)],
    ...[{ type: 'error', testID: 14 }, start(16, 0, 'hangs'), { type: 'done', success: null }],
  ];
  const { files, ended } = readDartTest(events.map((event) => JSON.stringify(event)).join('\n'));
  expect(files.map(({ path, status, tests }) => [path, status, listed(tests)])).toEqual([
    ['test/a_test.dart', 'clean', ['loading works: pass', 'late: fail', 'later: skip', 'hangs: null']],
    ['test/b_test.dart', 'unloaded', []],
    ['test/c_test.dart', 'failed', []],
  ]);
  expect(ended).toBe(false);
});

test('Swift: tests are filed by module, and only a module that the errors name did not build', () => {
  const folders = new Map(['A', 'B'].map((name) => [name, `/w/Tests/${name}`]));
  const cases = readJunit(`<testsuites><testsuite name="TestResults">
    <testcase classname="A.Sums" name="testTwo" time="0.1"><failure message="failed"></failure></testcase>
    <testcase classname="B" name="free()"><skipped>later</skipped></testcase>
    <testcase classname="A.Sums" name="testOne" time="0.2"></testcase>
  </testsuite></testsuites>`);
  expect(bySwiftModule(cases, folders, '').map(({ path, tests }) => [path, listed(tests)])).toEqual([
    ['A', ['Sums > testOne: pass', 'Sums > testTwo: fail']],
    ['B', ['free(): skip']],
  ]);
  const log = "/w/Tests/A/a.swift:1:1: warning: unused\n/w/Tests/B/b.swift:3:9: error: cannot find 'f' in scope\n";
  expect(bySwiftModule([], folders, log)).toEqual([{ path: 'B', status: 'unloaded', tests: [] }]);
});

test('Swift: a skipped XCTest, which the report gives as passed, is known by what it printed', () => {
  const cases = readJunit(`<testsuites><testsuite name="TestResults">
    <testcase classname="A.Sums" name="testLater" time="0.1"></testcase>
    <testcase classname="A.Sums" name="testOne" time="0.1"></testcase>
    <testcase classname="A.Sums" name="testTwo" time="0.1"><failure message="failed"></failure></testcase>
  </testsuite></testsuites>`);
  const log = `Test Case 'Sums.testLater' skipped (0.001 seconds)
Test Case 'Sums.testOne' passed (0.0 seconds)
Test Case 'Sums.testTwo' skipped (0.0 seconds)`;
  expect(listed(bySwiftModule(cases, new Map(), log).flatMap(({ tests }) => tests))).toEqual([
    'Sums > testLater: skip',
    'Sums > testOne: pass',
    'Sums > testTwo: fail',
  ]);
});

test('go test: a test that never ends has failed, and a failed build is known by its line or its event', () => {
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
  expect(listed(packages.get('a')!.tests)).toEqual(['TestOne > sub: pass', 'TestExits: fail']);
  expect([...packages].map(([name, { didNotBuild }]) => [name, didNotBuild])).toEqual([
    ['a', false],
    ['c', true],
    ['b', true],
  ]);
});
