version: tsd 0.31.2
command:
  runner: tsd
  argv:
    - tsd
  targets: []
  cwd: .
  env: {}
calls:
  - argv:
      - node
      - --require
      - /taskmill/tsd.cjs
      - /testbed/node_modules/tsd/dist/cli.js
    env:
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 1
    files:
      /taskmill/report-1/report: |
        {"type":"test","file":"/testbed/test-d/right.test-d.ts","titles":["type-checks"],"status":"pass"}
        {"type":"finish","file":"/testbed/test-d/right.test-d.ts"}
        {"type":"test","file":"/testbed/test-d/wrong.test-d.ts","titles":["type-checks"],"status":"fail"}
        {"type":"finish","file":"/testbed/test-d/wrong.test-d.ts"}
        {"type":"end"}
