version: vows 0.8.3
command:
  runner: vows
  argv:
    - vows
  targets: []
  cwd: .
  env: {}
calls:
  - argv:
      - node
      - --require
      - /taskmill/vows.cjs
      - /testbed/node_modules/vows/bin/vows
      - test/broken.test.js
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
      - /taskmill/vows.cjs
      - /testbed/node_modules/vows/bin/vows
      - test/numbers.test.js
    env:
      TASKMILL_SETTINGS: /taskmill/report-2/report.json
      TASKMILL_REPORT: /taskmill/report-2/report
    code: 1
    files:
      /taskmill/report-2/report: |
        {"type":"start","file":"/testbed/test/numbers.test.js"}
        {"type":"start","file":"/testbed/test/numbers.test.js"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["numbers","twice","of 2"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["numbers","twice","of 3"],"status":"fail"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["numbers","twice","is skipped"],"status":"skip"}
        {"type":"finish","file":"/testbed/test/numbers.test.js"}
        {"type":"end"}
        {"type":"finish","file":"/testbed/test/numbers.test.js"}
        {"type":"end"}
