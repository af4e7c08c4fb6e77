version: vitest 4.0.8
command:
  runner: vitest
  argv:
    - vitest
    - run
  targets: []
  cwd: .
  env: {}
calls:
  - argv:
      - vitest
      - run
      - --run
      - --passWithNoTests
      - --no-coverage
      - --reporter=default
      - --reporter=/testbed/node_modules/.taskmill-92af26b9-2ee1-475c-8b08-eb53f59c26c2/reporter.mjs
    env:
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 1
    files:
      /taskmill/report-1/report: |
        {"type":"start","file":"/testbed/test/broken.test.js"}
        {"type":"problem","file":"/testbed/test/broken.test.js","status":"unloaded"}
        {"type":"problem","file":"/testbed/test/broken.test.js","status":"failed"}
        {"type":"finish","file":"/testbed/test/broken.test.js"}
        {"type":"start","file":"/testbed/test/numbers.test.js"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["passes"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["fails"],"status":"fail"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["is skipped"],"status":"skip"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["twice","of 2"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["twice","of 3"],"status":"fail"}
        {"type":"finish","file":"/testbed/test/numbers.test.js"}
        {"type":"end"}
