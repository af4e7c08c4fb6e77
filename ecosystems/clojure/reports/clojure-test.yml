version: Clojure 1.12.5
command:
  runner: clojure-test
  argv:
    - java
    - -XX:TieredStopAtLevel=1
    - "@/opt/classpath"
    - clojure.main
  targets: []
  cwd: .
  env: {}
calls:
  - argv:
      - java
      - -XX:TieredStopAtLevel=1
      - "@/opt/classpath"
      - clojure.main
      - /taskmill/clojure_tests.clj
      - /testbed/test/broken_test.clj
      - /testbed/test/numbers_test.clj
    env:
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 0
    files:
      /taskmill/report-1/report: |
        {"type":"start","file":"/testbed/test/broken_test.clj"}
        {"type":"problem","file":"/testbed/test/broken_test.clj","status":"unloaded"}
        {"type":"finish","file":"/testbed/test/broken_test.clj"}
        {"type":"start","file":"/testbed/test/numbers_test.clj"}
        {"type":"test","file":"/testbed/test/numbers_test.clj","titles":["fails"],"status":"fail"}
        {"type":"test","file":"/testbed/test/numbers_test.clj","titles":["twice"],"status":"fail"}
        {"type":"test","file":"/testbed/test/numbers_test.clj","titles":["throws"],"status":"fail"}
        {"type":"test","file":"/testbed/test/numbers_test.clj","titles":["passes"],"status":"pass"}
        {"type":"finish","file":"/testbed/test/numbers_test.clj"}
        {"type":"end"}
