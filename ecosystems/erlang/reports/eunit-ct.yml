version: Erlang/OTP 26
command:
  runner: eunit-ct
  argv:
    - escript
  targets: []
  cwd: .
  env: {}
calls:
  - argv:
      - escript
      - /taskmill/erlang_tests.escript
      - /testbed/test/numbers_SUITE.erl
      - /testbed/test/numbers_tests.erl
    env:
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 0
    files:
      /taskmill/report-1/report: |
        {"type":"start","file":"/testbed/test/numbers_SUITE.erl"}
        {"type":"test","file":"/testbed/test/numbers_SUITE.erl","titles":["passes"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers_SUITE.erl","titles":["fails"],"status":"fail"}
        {"type":"test","file":"/testbed/test/numbers_SUITE.erl","titles":["is_skipped"],"status":"skip"}
        {"type":"test","file":"/testbed/test/numbers_SUITE.erl","titles":["twice","of_2"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers_SUITE.erl","titles":["twice","of_3"],"status":"fail"}
        {"type":"finish","file":"/testbed/test/numbers_SUITE.erl"}
        {"type":"start","file":"/testbed/test/numbers_tests.erl"}
        {"type":"test","file":"/testbed/test/numbers_tests.erl","titles":["passes_test"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers_tests.erl","titles":["fails_test"],"status":"fail"}
        {"type":"test","file":"/testbed/test/numbers_tests.erl","titles":["twice_test_","of 2"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers_tests.erl","titles":["twice_test_","of 3"],"status":"fail"}
        {"type":"finish","file":"/testbed/test/numbers_tests.erl"}
        {"type":"end"}
