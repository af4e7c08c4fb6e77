version: tape 5.9.0
command:
  runner: tape
  argv:
    - tape
  targets:
    - test/*.js
  cwd: .
  env: {}
calls:
  - argv:
      - tape
      - /taskmill/tape.cjs
      - /testbed/test/broken.test.js
    env:
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 1
    files:
      /taskmill/report-1/report: |
        {"type":"start","file":"/testbed/test/broken.test.js"}
        {"type":"problem","file":"/testbed/test/broken.test.js","status":"unloaded"}
  - argv:
      - tape
      - /taskmill/tape.cjs
      - /testbed/test/numbers.test.js
    env:
      TASKMILL_SETTINGS: /taskmill/report-2/report.json
      TASKMILL_REPORT: /taskmill/report-2/report
    code: 1
    files:
      /taskmill/report-2/report: |
        {"type":"start","file":"/testbed/test/numbers.test.js"}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":0,"titles":["passes"],"status":null}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":0,"titles":["passes"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":1,"titles":["fails"],"status":null}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":1,"titles":["fails"],"status":"fail"}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":1,"titles":["fails"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":2,"titles":["is skipped"],"status":null}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":2,"titles":["is skipped"],"status":"skip"}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":3,"titles":["twice"],"status":null}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":4,"titles":["twice","of 2"],"status":null}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":4,"titles":["twice","of 2"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":5,"titles":["twice","of 3"],"status":null}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":5,"titles":["twice","of 3"],"status":"fail"}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":3,"titles":["twice"],"status":"fail"}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":5,"titles":["twice","of 3"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":3,"titles":["twice"],"status":"pass"}
        {"type":"finish","file":"/testbed/test/numbers.test.js"}
        {"type":"end"}
