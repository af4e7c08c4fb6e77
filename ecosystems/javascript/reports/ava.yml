version: ava 6.4.1
command:
  runner: ava
  argv:
    - ava
  targets: []
  cwd: .
  env: {}
calls:
  - argv:
      - node
      - --require
      - /taskmill/ava.cjs
      - /testbed/node_modules/ava/entrypoints/cli.mjs
      - --no-fail-fast
      - --verbose
      - --concurrency=2
    env:
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 1
    files:
      /taskmill/report-1/report: |
        {"type":"start","file":"/testbed/test/broken.test.js"}
        {"type":"start","file":"/testbed/test/numbers.test.js"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["is skipped"],"status":"skip"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["passes"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["fails"],"status":"fail"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["twice of 2"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["twice of 3"],"status":"fail"}
        {"type":"finish","file":"/testbed/test/numbers.test.js"}
        {"type":"problem","file":"/testbed/test/broken.test.js","status":"unloaded"}
        {"type":"problem","file":"/testbed/test/broken.test.js","status":"failed"}
        {"type":"finish","file":"/testbed/test/broken.test.js"}
        {"type":"end"}
