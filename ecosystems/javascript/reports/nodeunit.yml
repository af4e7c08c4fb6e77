version: nodeunit 0.11.3
command:
  runner: nodeunit
  argv:
    - nodeunit
  targets:
    - test
  cwd: .
  env: {}
calls:
  - argv:
      - node
      - --require
      - /taskmill/nodeunit.cjs
      - /testbed/node_modules/nodeunit/bin/nodeunit
      - test
    env:
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 1
    files:
      /taskmill/report-1/report: |
        {"type":"start","file":"/testbed/test/broken.test.js"}
        {"type":"problem","file":"/testbed/test/broken.test.js","status":"unloaded"}
        {"type":"finish","file":"/testbed/test/broken.test.js"}
        {"type":"start","file":"/testbed/test/numbers.test.js"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["twice","of 2"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["twice","of 3"],"status":"fail"}
        {"type":"finish","file":"/testbed/test/numbers.test.js"}
        {"type":"end"}
