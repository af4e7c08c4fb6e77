version: test-unit 3.5.7
command:
  runner: test-unit
  argv:
    - bundle
    - exec
    - ruby
    - -Ilib
    - -Itest
    - -Itest/lib
    - -rhelper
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
      - -Itest/lib
      - -rhelper
      - /taskmill/test_unit_tests.rb
      - /testbed/test/broken_test.rb
      - /testbed/test/test_numbers.rb
      - /testbed/test/test_reopened.rb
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
        {"type":"test","file":"/testbed/test/test_numbers.rb","titles":["NumbersTest","test_is_omitted"],"status":"skip"}
        {"type":"test","file":"/testbed/test/test_numbers.rb","titles":["NumbersTest","test_is_pending"],"status":"skip"}
        {"type":"test","file":"/testbed/test/test_numbers.rb","titles":["NumbersTest","test_passes"],"status":"pass"}
        {"type":"test","file":"/testbed/test/test_numbers.rb","titles":["NumbersTest::twice","test: doubles[two]"],"status":"pass"}
        {"type":"test","file":"/testbed/test/test_numbers.rb","titles":["NumbersTest::twice","test: doubles[three]"],"status":"fail"}
        {"type":"finish","file":"/testbed/test/test_numbers.rb"}
        {"type":"start","file":"/testbed/test/test_reopened.rb"}
        {"type":"test","file":"/testbed/test/test_reopened.rb","titles":["EndingTest","test_passes"],"status":"pass"}
        {"type":"problem","file":"/testbed/test/test_reopened.rb","status":"failed"}
        {"type":"test","file":"/testbed/test/test_reopened.rb","titles":["NumbersTest","test_elsewhere"],"status":"pass"}
        {"type":"finish","file":"/testbed/test/test_reopened.rb"}
        {"type":"end"}
