version: Minitest 5.20.0
command:
  runner: minitest
  argv:
    - bundle
    - exec
    - ruby
    - -Ilib
    - -Itest
  targets:
    - test
  cwd: .
  env: {}
calls:
  - argv:
      - bundle
      - exec
      - ruby
      - -Ilib
      - -Itest
      - /taskmill/minitest_tests.rb
      - /testbed/test/broken_test.rb
      - /testbed/test/test_numbers.rb
    env:
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 0
    files:
      /taskmill/report-1/report: |
        {"type":"start","file":"/testbed/test/broken_test.rb"}
        {"type":"problem","file":"/testbed/test/broken_test.rb","status":"unloaded"}
        {"type":"finish","file":"/testbed/test/broken_test.rb"}
        {"type":"start","file":"/testbed/test/test_numbers.rb"}
        {"type":"test","file":"/testbed/test/test_numbers.rb","titles":["NumbersTest","test_fails"],"status":"fail"}
        {"type":"test","file":"/testbed/test/test_numbers.rb","titles":["NumbersTest","test_is_skipped"],"status":"skip"}
        {"type":"test","file":"/testbed/test/test_numbers.rb","titles":["NumbersTest","test_passes"],"status":"pass"}
        {"type":"test","file":"/testbed/test/test_numbers.rb","titles":["twice","of 2"],"status":"pass"}
        {"type":"test","file":"/testbed/test/test_numbers.rb","titles":["twice","of 3"],"status":"fail"}
        {"type":"finish","file":"/testbed/test/test_numbers.rb"}
        {"type":"end"}
