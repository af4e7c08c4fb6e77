version: typescript 2.9.2
command:
  runner: tsc
  argv:
    - tsc
    - --noEmit
  targets:
    - test-d/*.ts
  cwd: .
  env: {}
calls:
  - argv:
      - node
      - /taskmill/tsc.cjs
      - --noEmit
      - test-d/right.test-d.ts
      - test-d/wrong.test-d.ts
    env:
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 0
    files:
      /taskmill/report-1/report: |
        {"type":"test","file":"/testbed/index.d.ts","titles":["type-checks"],"status":"pass"}
        {"type":"finish","file":"/testbed/index.d.ts"}
        {"type":"test","file":"/testbed/test-d/right.test-d.ts","titles":["type-checks"],"status":"pass"}
        {"type":"finish","file":"/testbed/test-d/right.test-d.ts"}
        {"type":"test","file":"/testbed/test-d/wrong.test-d.ts","titles":["type-checks"],"status":"fail"}
        {"type":"finish","file":"/testbed/test-d/wrong.test-d.ts"}
        {"type":"end"}
