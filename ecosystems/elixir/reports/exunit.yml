version: Elixir 1.14.0 (compiled with Erlang/OTP 24)
command:
  runner: exunit
  argv:
    - elixir
    - -e
    - "Mix.start(); Mix.ProjectStack.post_config(deps: [])"
    - -S
    - mix
    - test
  targets: []
  cwd: .
  env: {}
calls:
  - argv:
      - bash
      - -o
      - pipefail
      - -c
      - '"$@" 2>&1 | tee "$0"'
      - /taskmill/report-1/report
      - elixir
      - -r
      - /taskmill/exunit_events.exs
      - -e
      - "Mix.start(); Mix.ProjectStack.post_config(deps: [])"
      - -S
      - mix
      - test
      - --seed
      - "0"
      - --max-cases
      - "2"
      - --exclude
      - doctest
      - --exclude
      - test_type:doctest
      - --formatter
      - ExUnit.CLIFormatter
      - --formatter
      - Taskmill.Events
      - /testbed/test/broken_test.exs
      - /testbed/test/numbers_test.exs
    env:
      TASKMILL_SETTINGS: /taskmill/report-2/report.json
      TASKMILL_REPORT: /taskmill/report-2/report
    code: 1
    files:
      /taskmill/report-1/report: |
        
        == Compilation error in file test/broken_test.exs ==
        ** (CompileError) test/broken_test.exs:2: module NotThere is not loaded and could not be found
            (elixir 1.14.0) expanding macro: Kernel.use/1
            test/broken_test.exs:2: BrokenTest (module)
  - argv:
      - bash
      - -o
      - pipefail
      - -c
      - '"$@" 2>&1 | tee "$0"'
      - /taskmill/report-3/report
      - elixir
      - -r
      - /taskmill/exunit_events.exs
      - -e
      - "Mix.start(); Mix.ProjectStack.post_config(deps: [])"
      - -S
      - mix
      - test
      - --seed
      - "0"
      - --max-cases
      - "2"
      - --exclude
      - doctest
      - --exclude
      - test_type:doctest
      - --formatter
      - ExUnit.CLIFormatter
      - --formatter
      - Taskmill.Events
      - /testbed/test/numbers_test.exs
    env:
      TASKMILL_SETTINGS: /taskmill/report-4/report.json
      TASKMILL_REPORT: /taskmill/report-4/report
    code: 2
    files:
      /taskmill/report-4/report: |
        {"type":"start","file":"/testbed/test/numbers_test.exs"}
        {"type":"test","file":"/testbed/test/numbers_test.exs","titles":["NumbersTest","test is skipped"],"status":"skip"}
        {"type":"test","file":"/testbed/test/numbers_test.exs","titles":["NumbersTest","test passes"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers_test.exs","titles":["NumbersTest","test fails"],"status":"fail"}
        {"type":"test","file":"/testbed/test/numbers_test.exs","titles":["NumbersTest","test twice of 2"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers_test.exs","titles":["NumbersTest","test twice of 3"],"status":"fail"}
        {"type":"finish","file":"/testbed/test/numbers_test.exs"}
        {"type":"end"}
