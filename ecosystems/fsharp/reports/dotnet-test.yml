version: .NET SDK 8.0.408
command:
  runner: dotnet-test
  argv:
    - dotnet
    - test
    - ./Tests.csproj
    - --no-restore
  targets:
    - Tests.csproj
    - .
  cwd: .
  env:
    DOTNET_CLI_TELEMETRY_OPTOUT: "1"
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1"
calls:
  - argv:
      - bash
      - -c
      - exec "$@" 2>&1
      - "-"
      - dotnet
      - test
      - ./Tests.csproj
      - --no-restore
      - --logger
      - trx;LogFileName=/taskmill/report-1/report
    env: {}
    code: 1
    stdout: |2
        Tests -> /testbed/bin/Debug/net8.0/Numbers.TestAdapter.dll
      Test run for /testbed/bin/Debug/net8.0/Numbers.TestAdapter.dll (.NETCoreApp,Version=v8.0)
      VSTest version 17.11.1 (x64)

      Starting test execution, please wait...
      A total of 1 test files matched the specified pattern.
        Failed Lib.Tests.Fails
        Skipped Lib.Tests.IsSkipped
      Results File: /taskmill/report-1/report

      Failed!  - Failed:     1, Passed:     2, Skipped:     1, Total:     4, Duration: 14 ms - Numbers.TestAdapter.dll (net8.0)
    files:
      /taskmill/report-1/report: |-
        ﻿<?xml version="1.0" encoding="utf-8"?>
        <TestRun id="4d422f78-5297-4eac-aed8-14f97eaec75c" name="@HOST 2026-12-30 06:25:05" xmlns="http://microsoft.com/schemas/VisualStudio/TeamTest/2010">
          <Times creation="2026-12-30T06:25:05.3242589+00:00" queuing="2026-12-30T06:25:05.3242590+00:00" start="2026-12-30T06:25:03.2247126+00:00" finish="2026-12-30T06:25:05.3629639+00:00" />
          <TestSettings name="default" id="2abcfbde-3591-40a5-898c-47cb80e5da89">
            <Deployment runDeploymentRoot="_HOST_2026-12-30_06_25_05" />
          </TestSettings>
          <Results>
            <UnitTestResult executionId="0710df35-69c6-41c6-a55d-82722bd5340d" testId="7a7f9337-a9ef-d8c2-f0e4-fad8e7364eaa" testName="Lib.Tests.Twice(&quot;2&quot;)" computerName="HOST" startTime="2026-12-30T06:25:04.6203220+00:00" endTime="2026-12-30T06:25:04.6203220+00:00" testType="13cdc9d9-ddb5-4fa4-a97d-d965ccfc6d4b" outcome="Passed" testListId="8c84fa94-04c1-424b-9868-57a2d4851a1d" relativeResultsDirectory="0710df35-69c6-41c6-a55d-82722bd5340d" />
            <UnitTestResult executionId="ee7d9f3b-1fe6-4dd4-a583-020236a3bc70" testId="1f70b6a4-b81f-fed1-9df4-3ce3d2fd9e3a" testName="Lib.Tests.Passes" computerName="HOST" startTime="2026-12-30T06:25:04.6060840+00:00" endTime="2026-12-30T06:25:04.6060845+00:00" testType="13cdc9d9-ddb5-4fa4-a97d-d965ccfc6d4b" outcome="Passed" testListId="8c84fa94-04c1-424b-9868-57a2d4851a1d" relativeResultsDirectory="ee7d9f3b-1fe6-4dd4-a583-020236a3bc70" />
            <UnitTestResult executionId="50cc3d43-f257-4cdc-87b7-43eb4dee961c" testId="e98d2d76-0639-84b3-5981-557e5412c90b" testName="Lib.Tests.Fails" computerName="HOST" startTime="2026-12-30T06:25:04.6202550+00:00" endTime="2026-12-30T06:25:04.6202552+00:00" testType="13cdc9d9-ddb5-4fa4-a97d-d965ccfc6d4b" outcome="Failed" testListId="8c84fa94-04c1-424b-9868-57a2d4851a1d" relativeResultsDirectory="50cc3d43-f257-4cdc-87b7-43eb4dee961c" />
            <UnitTestResult executionId="c5a51159-8a25-423c-9d0c-8ea5728cabac" testId="402ac1f3-eaff-d93e-dcba-bd11d52a4895" testName="Lib.Tests.IsSkipped" computerName="HOST" startTime="2026-12-30T06:25:04.6203180+00:00" endTime="2026-12-30T06:25:04.6203181+00:00" testType="13cdc9d9-ddb5-4fa4-a97d-d965ccfc6d4b" outcome="NotExecuted" testListId="8c84fa94-04c1-424b-9868-57a2d4851a1d" relativeResultsDirectory="c5a51159-8a25-423c-9d0c-8ea5728cabac" />
          </Results>
          <TestDefinitions>
            <UnitTest name="Lib.Tests.Twice(&quot;2&quot;)" storage="/testbed/bin/debug/net8.0/numbers.testadapter.dll" id="7a7f9337-a9ef-d8c2-f0e4-fad8e7364eaa">
              <Execution id="0710df35-69c6-41c6-a55d-82722bd5340d" />
              <TestMethod codeBase="/testbed/bin/Debug/net8.0/Numbers.TestAdapter.dll" adapterTypeName="executor://numbers/" className="Lib.Tests" name="Twice(&quot;2&quot;)" />
            </UnitTest>
            <UnitTest name="Lib.Tests.IsSkipped" storage="/testbed/bin/debug/net8.0/numbers.testadapter.dll" id="402ac1f3-eaff-d93e-dcba-bd11d52a4895">
              <Execution id="c5a51159-8a25-423c-9d0c-8ea5728cabac" />
              <TestMethod codeBase="/testbed/bin/Debug/net8.0/Numbers.TestAdapter.dll" adapterTypeName="executor://numbers/" className="Lib.Tests" name="IsSkipped" />
            </UnitTest>
            <UnitTest name="Lib.Tests.Fails" storage="/testbed/bin/debug/net8.0/numbers.testadapter.dll" id="e98d2d76-0639-84b3-5981-557e5412c90b">
              <Execution id="50cc3d43-f257-4cdc-87b7-43eb4dee961c" />
              <TestMethod codeBase="/testbed/bin/Debug/net8.0/Numbers.TestAdapter.dll" adapterTypeName="executor://numbers/" className="Lib.Tests" name="Fails" />
            </UnitTest>
            <UnitTest name="Lib.Tests.Passes" storage="/testbed/bin/debug/net8.0/numbers.testadapter.dll" id="1f70b6a4-b81f-fed1-9df4-3ce3d2fd9e3a">
              <Execution id="ee7d9f3b-1fe6-4dd4-a583-020236a3bc70" />
              <TestMethod codeBase="/testbed/bin/Debug/net8.0/Numbers.TestAdapter.dll" adapterTypeName="executor://numbers/" className="Lib.Tests" name="Passes" />
            </UnitTest>
          </TestDefinitions>
          <TestEntries>
            <TestEntry testId="7a7f9337-a9ef-d8c2-f0e4-fad8e7364eaa" executionId="0710df35-69c6-41c6-a55d-82722bd5340d" testListId="8c84fa94-04c1-424b-9868-57a2d4851a1d" />
            <TestEntry testId="1f70b6a4-b81f-fed1-9df4-3ce3d2fd9e3a" executionId="ee7d9f3b-1fe6-4dd4-a583-020236a3bc70" testListId="8c84fa94-04c1-424b-9868-57a2d4851a1d" />
            <TestEntry testId="e98d2d76-0639-84b3-5981-557e5412c90b" executionId="50cc3d43-f257-4cdc-87b7-43eb4dee961c" testListId="8c84fa94-04c1-424b-9868-57a2d4851a1d" />
            <TestEntry testId="402ac1f3-eaff-d93e-dcba-bd11d52a4895" executionId="c5a51159-8a25-423c-9d0c-8ea5728cabac" testListId="8c84fa94-04c1-424b-9868-57a2d4851a1d" />
          </TestEntries>
          <TestLists>
            <TestList name="Results Not in a List" id="8c84fa94-04c1-424b-9868-57a2d4851a1d" />
            <TestList name="All Loaded Results" id="19431567-8539-422a-85d7-44ee4e166bda" />
          </TestLists>
          <ResultSummary outcome="Failed">
            <Counters total="4" executed="3" passed="2" failed="1" error="0" timeout="0" aborted="0" inconclusive="0" passedButRunAborted="0" notRunnable="0" notExecuted="0" disconnected="0" warning="0" completed="0" inProgress="0" pending="0" />
            <Output>
              <StdOut>Test 'Lib.Tests.IsSkipped' was skipped in the test run.
        </StdOut>
            </Output>
          </ResultSummary>
        </TestRun>
