version: jest 30.0.5
command:
  runner: jest
  argv:
    - jest
  targets: []
  cwd: .
  env: {}
calls:
  - argv:
      - jest
      - --reporters=default
      - --reporters=/taskmill/jest.cjs
      - --ci
      - --cacheDirectory=/tmp/jest-467e5ce2964d379d
      - --passWithNoTests
      - --no-bail
      - --no-coverage
      - --no-watch
      - --no-watchAll
      - --runInBand
    env:
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 1
    files:
      /taskmill/report-1/report: |
        {"type":"start","file":"/testbed/test/numbers.test.js"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["passes"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["fails"],"status":"fail"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["is skipped"],"status":"skip"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["twice","of 2"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["twice","of 3"],"status":"fail"}
        {"type":"finish","file":"/testbed/test/numbers.test.js"}
        {"type":"start","file":"/testbed/test/broken.test.js"}
        {"type":"problem","file":"/testbed/test/broken.test.js","status":"unloaded"}
        {"type":"finish","file":"/testbed/test/broken.test.js"}
        {"type":"end"}
