version: "@hapi/lab 25.3.2"
command:
  runner: lab
  argv:
    - lab
  targets: []
  cwd: .
  env: {}
calls:
  - argv:
      - node
      - --require
      - /taskmill/lab.cjs
      - /testbed/node_modules/@hapi/lab/bin/lab
    env:
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 0
    files:
      /taskmill/report-1/report: |
        {"type":"problem","file":"/testbed/test/broken.test.js","status":"unloaded"}
        {"type":"start","file":"/testbed/test/numbers.test.js"}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":0,"titles":["twice","of 2"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":1,"titles":["twice","of 3"],"status":"fail"}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":2,"titles":["twice","is skipped"],"status":"skip"}
        {"type":"finish","file":"/testbed/test/numbers.test.js"}
        {"type":"finish","file":"/testbed/test/broken.test.js"}
        {"type":"end"}
