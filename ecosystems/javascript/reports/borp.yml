version: v20.20.2
command:
  runner: borp
  argv:
    - borp
  targets: []
  cwd: .
  env: {}
calls:
  - argv:
      - node
      - -e
      - "process.exit(process.features.typescript ? 0 : 1)"
    code: 1
  - argv:
      - node
      - --require
      - /taskmill/node-test.cjs
      - --test-reporter=spec
      - --test-reporter-destination=stdout
      - --test-reporter=/taskmill/node-test.cjs
      - --test-reporter-destination=stdout
      - /testbed/test/broken.test.js
    env:
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 1
    files:
      /taskmill/report-1/report: |
        {"type":"start","file":"/testbed/test/broken.test.js"}
        {"type":"problem","file":"/testbed/test/broken.test.js","status":"failed"}
        {"type":"problem","file":"/testbed/test/broken.test.js","status":"unloaded"}
  - argv:
      - node
      - --require
      - /taskmill/node-test.cjs
      - --test-reporter=spec
      - --test-reporter-destination=stdout
      - --test-reporter=/taskmill/node-test.cjs
      - --test-reporter-destination=stdout
      - /testbed/test/numbers.test.js
    env:
      TASKMILL_SETTINGS: /taskmill/report-2/report.json
      TASKMILL_REPORT: /taskmill/report-2/report
    code: 1
    files:
      /taskmill/report-2/report: |
        {"type":"start","file":"/testbed/test/numbers.test.js"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["of 2"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["of 3"],"status":"fail"}
        {"type":"finish","file":"/testbed/test/numbers.test.js"}
        {"type":"end"}
