version: mocha 11.7.1
command:
  runner: mocha
  argv:
    - mocha
  targets:
    - test
  cwd: .
  env: {}
calls:
  - argv:
      - mocha
      - --require
      - /taskmill/mocha.cjs
      - --reporter
      - spec
      - --no-bail
      - --no-watch
      - --no-parallel
      - test
    env:
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 2
    files:
      /taskmill/report-1/report: |
        {"type":"problem","file":"/testbed/test/broken.test.js","status":"unloaded"}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":0,"titles":["passes"],"status":null}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":1,"titles":["fails"],"status":null}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":2,"titles":["is skipped"],"status":null}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":3,"titles":["twice","of 2"],"status":null}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":4,"titles":["twice","of 3"],"status":null}
        {"type":"finish","file":"/testbed/test/broken.test.js"}
        {"type":"start","file":"/testbed/test/numbers.test.js"}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":0,"titles":["passes"],"status":"pass"}
        {"type":"start","file":"/testbed/test/numbers.test.js"}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":1,"titles":["fails"],"status":"fail"}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":2,"titles":["is skipped"],"status":"skip"}
        {"type":"start","file":"/testbed/test/numbers.test.js"}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":3,"titles":["twice","of 2"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":4,"titles":["twice","of 3"],"status":"fail"}
        {"type":"finish","file":"/testbed/test/numbers.test.js"}
        {"type":"end"}
