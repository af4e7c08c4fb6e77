version: qunit 2.24.1
command:
  runner: qunit
  argv:
    - qunit
  targets: []
  cwd: .
  env: {}
calls:
  - argv:
      - node
      - --require
      - /taskmill/qunit.cjs
      - /testbed/node_modules/qunit/bin/qunit.js
    env:
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 1
    files:
      /taskmill/report-1/report: |
        {"type":"problem","file":"/testbed/test/broken.test.js","status":"unloaded"}
        {"type":"start","file":"/testbed/test/numbers.test.js"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["twice","of 2"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["twice","of 3"],"status":"fail"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["twice","is skipped"],"status":"skip"}
        {"type":"finish","file":"/testbed/test/numbers.test.js"}
        {"type":"finish","file":"/testbed/test/broken.test.js"}
        {"type":"end"}
