version: libounit-ocaml-dev	2.2.6-1
command:
  runner: ounit
  argv:
    - dune
    - exec
    - --profile=release
    - --no-print-directory
    - ./main.exe
  targets:
    - main.ml
    - .
  cwd: test
  env: {}
calls:
  - argv:
      - bash
      - -c
      - exec "$@" 2>&1
      - "-"
      - dune
      - exec
      - --profile=release
      - --no-print-directory
      - ./main.exe
    env:
      OUNIT_OUTPUT_JUNIT_FILE: '"/taskmill/report-1/report"'
      OUNIT_RUNNER: sequential
    code: 1
    stdout: |
      .FS.F
      ==============================================================================
      Error: all:3:twice:1:of 3.

      File "/testbed/_build/oUnit-all-HOST#00.log", line 38, characters 1-1:
      Error: all:3:twice:1:of 3 (in the log).

      Raised at OUnitAssert.assert_failure in file "src/lib/ounit2/advanced/oUnitAssert.ml", line 45, characters 2-27
      Called from OUnitRunner.run_one_test.(fun) in file "src/lib/ounit2/advanced/oUnitRunner.ml", line 83, characters 13-26

      not equal
      ------------------------------------------------------------------------------
      ==============================================================================
      Error: all:1:fails.

      File "/testbed/_build/oUnit-all-HOST#00.log", line 25, characters 1-1:
      Error: all:1:fails (in the log).

      Raised at OUnitAssert.assert_failure in file "src/lib/ounit2/advanced/oUnitAssert.ml", line 45, characters 2-27
      Called from OUnitRunner.run_one_test.(fun) in file "src/lib/ounit2/advanced/oUnitRunner.ml", line 83, characters 13-26

      wrong
      ------------------------------------------------------------------------------
      Ran: 5 tests in: 0.00 seconds.
      FAILED: Cases: 5 Tried: 5 Errors: 0 Failures: 2 Skip:  1 Todo: 0 Timeouts: 0.
    files:
      /taskmill/report-1/report: |
        <?xml version='1.0' encoding='utf-8'?>
        <testsuites>
          <testsuite
              id='0'
              package='all'
              name='all'
              timestamp='2026-12-30T07:00:41'
              hostname='HOST'
              tests='5'
              failures='2'
              errors='0'
              time='0.001027'>
            <properties>
              <property name='suite_name' value='all' />
              <property name='cache_filename' value='/testbed/_build/oUnit-$(suite_name).cache' />
              <property name='run_gc_full_major' value='true' />
              <property name='display' value='true' />
              <property name='results_style_1_X' value='false' />
              <property name='testdata_dir' value='none' />
              <property name='health_check_interval' value='1.' />
              <property name='verbose' value='false' />
              <property name='chooser' value='simple' />
              <property name='output_html_dir' value='none' />
              <property name='processes_kill_period' value='5.' />
              <property name='runner' value='sequential' />
              <property name='shards' value='2' />
              <property name='processes_grace_period' value='5.' />
              <property name='log_encoding' value='utf-8' />
              <property name='output_junit_file' value='/taskmill/report-1/report' />
              <property name='ci' value='false' />
              <property name='output_file' value='/testbed/_build/oUnit-$(suite_name)-$(shard_id).log' />
            </properties>
            <testcase name='all:0:passes' classname='all:0:passes' time='0.000569'>
            </testcase>
            <testcase name='all:1:fails' classname='all:1:fails' time='0.000058'>
              <failure type='OUnit.Failure' message='wrong'>wrong
        Raised at OUnitAssert.assert_failure in file &quot;src/lib/ounit2/advanced/oUnitAssert.ml&quot;, line 45, characters 2-27
        Called from OUnitRunner.run_one_test.(fun) in file &quot;src/lib/ounit2/advanced/oUnitRunner.ml&quot;, line 83, characters 13-26
        </failure>
            </testcase>
            <testcase name='all:2:is &lt;skipped&gt;' classname='all:2:is &lt;skipped&gt;' time='0.000014'>
            </testcase>
            <testcase name='all:3:twice:0:of 2' classname='all:3:twice:0:of 2' time='0.000230'>
            </testcase>
            <testcase name='all:3:twice:1:of 3' classname='all:3:twice:1:of 3' time='0.000030'>
              <failure type='OUnit.Failure' message='not equal'>not equal
        Raised at OUnitAssert.assert_failure in file &quot;src/lib/ounit2/advanced/oUnitAssert.ml&quot;, line 45, characters 2-27
        Called from OUnitRunner.run_one_test.(fun) in file &quot;src/lib/ounit2/advanced/oUnitRunner.ml&quot;, line 83, characters 13-26
        </failure>
            </testcase>
            <system-out>
        2026-12-30T07:00:41+00:00 HOST#00 I: Runner: sequential
        2026-12-30T07:00:41+00:00 HOST#00 I: Chooser: simple
        2026-12-30T07:00:41+00:00 HOST#00 I: Configuration suite_name = &quot;all&quot;
        2026-12-30T07:00:41+00:00 HOST#00 I: Configuration cache_filename = &quot;/testbed/_build/oUnit-$(suite_name).cache&quot;
        2026-12-30T07:00:41+00:00 HOST#00 I: Configuration run_gc_full_major = &quot;true&quot;
        2026-12-30T07:00:41+00:00 HOST#00 I: Configuration display = &quot;true&quot;
        2026-12-30T07:00:41+00:00 HOST#00 I: Configuration results_style_1_X = &quot;false&quot;
        2026-12-30T07:00:41+00:00 HOST#00 I: Configuration testdata_dir = &quot;none&quot;
        2026-12-30T07:00:41+00:00 HOST#00 I: Configuration health_check_interval = &quot;1.&quot;
        2026-12-30T07:00:41+00:00 HOST#00 I: Configuration verbose = &quot;false&quot;
        2026-12-30T07:00:41+00:00 HOST#00 I: Configuration chooser = &quot;simple&quot;
        2026-12-30T07:00:41+00:00 HOST#00 I: Configuration output_html_dir = &quot;none&quot;
        2026-12-30T07:00:41+00:00 HOST#00 I: Configuration processes_kill_period = &quot;5.&quot;
        2026-12-30T07:00:41+00:00 HOST#00 I: Configuration runner = &quot;sequential&quot;
        2026-12-30T07:00:41+00:00 HOST#00 I: Configuration shards = &quot;2&quot;
        2026-12-30T07:00:41+00:00 HOST#00 I: Configuration processes_grace_period = &quot;5.&quot;
        2026-12-30T07:00:41+00:00 HOST#00 I: Configuration log_encoding = &quot;utf-8&quot;
        2026-12-30T07:00:41+00:00 HOST#00 I: Configuration output_junit_file = &quot;/taskmill/report-1/report&quot;
        2026-12-30T07:00:41+00:00 HOST#00 I: Configuration ci = &quot;false&quot;
        2026-12-30T07:00:41+00:00 HOST#00 I: Configuration output_file = &quot;/testbed/_build/oUnit-$(suite_name)-$(shard_id).log&quot;
        2026-12-30T07:00:41+00:00 HOST#00 I: Start test all:0:passes.
        2026-12-30T07:00:41+00:00 HOST#00 I: Test all:0:passes is successful.
        2026-12-30T07:00:41+00:00 HOST#00 I: End test all:0:passes.
        2026-12-30T07:00:41+00:00 HOST#00 I: Start test all:1:fails.
        2026-12-30T07:00:41+00:00 HOST#00 E: Test all:1:fails has failed.
        2026-12-30T07:00:41+00:00 HOST#00 E: wrong in test all:1:fails.
        2026-12-30T07:00:41+00:00 HOST#00 E: Raised at OUnitAssert.assert_failure in file &quot;src/lib/ounit2/advanced/oUnitAssert.ml&quot;, line 45, characters 2-27
        2026-12-30T07:00:41+00:00 HOST#00 E: Called from OUnitRunner.run_one_test.(fun) in file &quot;src/lib/ounit2/advanced/oUnitRunner.ml&quot;, line 83, characters 13-26
        2026-12-30T07:00:41+00:00 HOST#00 E: 
        2026-12-30T07:00:41+00:00 HOST#00 I: End test all:1:fails.
        2026-12-30T07:00:41+00:00 HOST#00 I: Start test all:2:is &lt;skipped&gt;.
        2026-12-30T07:00:41+00:00 HOST#00 W: Skip test all:2:is &lt;skipped&gt;: later.
        2026-12-30T07:00:41+00:00 HOST#00 I: End test all:2:is &lt;skipped&gt;.
        2026-12-30T07:00:41+00:00 HOST#00 I: Start test all:3:twice:0:of 2.
        2026-12-30T07:00:41+00:00 HOST#00 I: Test all:3:twice:0:of 2 is successful.
        2026-12-30T07:00:41+00:00 HOST#00 I: End test all:3:twice:0:of 2.
        2026-12-30T07:00:41+00:00 HOST#00 I: Start test all:3:twice:1:of 3.
        2026-12-30T07:00:41+00:00 HOST#00 E: Test all:3:twice:1:of 3 has failed.
        2026-12-30T07:00:41+00:00 HOST#00 E: not equal in test all:3:twice:1:of 3.
        2026-12-30T07:00:41+00:00 HOST#00 E: Raised at OUnitAssert.assert_failure in file &quot;src/lib/ounit2/advanced/oUnitAssert.ml&quot;, line 45, characters 2-27
        2026-12-30T07:00:41+00:00 HOST#00 E: Called from OUnitRunner.run_one_test.(fun) in file &quot;src/lib/ounit2/advanced/oUnitRunner.ml&quot;, line 83, characters 13-26
        2026-12-30T07:00:41+00:00 HOST#00 E: 
        2026-12-30T07:00:41+00:00 HOST#00 I: End test all:3:twice:1:of 3.
        2026-12-30T07:00:41+00:00 HOST#00 I: ==============
        2026-12-30T07:00:41+00:00 HOST#00 I: Summary:
        2026-12-30T07:00:41+00:00 HOST#00 E: Test all:3:twice:1:of 3 has failed.
        2026-12-30T07:00:41+00:00 HOST#00 E: not equal in test all:3:twice:1:of 3.
        2026-12-30T07:00:41+00:00 HOST#00 E: Raised at OUnitAssert.assert_failure in file &quot;src/lib/ounit2/advanced/oUnitAssert.ml&quot;, line 45, characters 2-27
        2026-12-30T07:00:41+00:00 HOST#00 E: Called from OUnitRunner.run_one_test.(fun) in file &quot;src/lib/ounit2/advanced/oUnitRunner.ml&quot;, line 83, characters 13-26
        2026-12-30T07:00:41+00:00 HOST#00 E: 
        2026-12-30T07:00:41+00:00 HOST#00 I: Test all:3:twice:0:of 2 is successful.
        2026-12-30T07:00:41+00:00 HOST#00 W: Skip test all:2:is &lt;skipped&gt;: later.
        2026-12-30T07:00:41+00:00 HOST#00 E: Test all:1:fails has failed.
        2026-12-30T07:00:41+00:00 HOST#00 E: wrong in test all:1:fails.
        2026-12-30T07:00:41+00:00 HOST#00 E: Raised at OUnitAssert.assert_failure in file &quot;src/lib/ounit2/advanced/oUnitAssert.ml&quot;, line 45, characters 2-27
        2026-12-30T07:00:41+00:00 HOST#00 E: Called from OUnitRunner.run_one_test.(fun) in file &quot;src/lib/ounit2/advanced/oUnitRunner.ml&quot;, line 83, characters 13-26
        2026-12-30T07:00:41+00:00 HOST#00 E: 
        2026-12-30T07:00:41+00:00 HOST#00 I: Test all:0:passes is successful.
        2026-12-30T07:00:41+00:00 HOST#00 I: Ran: 5 tests in: 0.00 seconds.
        2026-12-30T07:00:41+00:00 HOST#00 I: Cases: 5.
        2026-12-30T07:00:41+00:00 HOST#00 I: Tried: 5.
        2026-12-30T07:00:41+00:00 HOST#00 I: Errors: 0.
        2026-12-30T07:00:41+00:00 HOST#00 I: Failures: 2.
        2026-12-30T07:00:41+00:00 HOST#00 I: Skip: 1.
        2026-12-30T07:00:41+00:00 HOST#00 I: Todo: 0.
        2026-12-30T07:00:41+00:00 HOST#00 I: Timeout: 0.
            </system-out>
            <system-err />
          </testsuite>
        </testsuites>
