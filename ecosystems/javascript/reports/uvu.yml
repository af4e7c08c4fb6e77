version: uvu 0.5.6
command:
  runner: uvu
  argv:
    - uvu
  targets: []
  cwd: .
  env: {}
calls:
  - argv:
      - node
      - --require
      - /taskmill/uvu.cjs
      - /testbed/node_modules/uvu/bin.js
      - /testbed/test
      - ^broken\.test\.js$
    env:
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 1
    files:
      /taskmill/report-1/report: |
        {"type":"start","file":"/testbed/test/broken.test.js"}
        {"type":"problem","file":"/testbed/test/broken.test.js","status":"unloaded"}
  - argv:
      - node
      - --require
      - /taskmill/uvu.cjs
      - /testbed/node_modules/uvu/bin.js
      - /testbed/test
      - ^numbers\.test\.js$
    env:
      TASKMILL_SETTINGS: /taskmill/report-2/report.json
      TASKMILL_REPORT: /taskmill/report-2/report
    code: 1
    files:
      /taskmill/report-2/report: |
        {"type":"start","file":"/testbed/test/numbers.test.js"}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":0,"titles":["twice","of 2"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers.test.js","key":1,"titles":["twice","of 3"],"status":"fail"}
        {"type":"finish","file":"/testbed/test/numbers.test.js"}
        {"type":"end"}
