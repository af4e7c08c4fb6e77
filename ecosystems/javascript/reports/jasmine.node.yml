version: jasmine-node 3.0.0
command:
  runner: jasmine
  argv:
    - jasmine-node
    - --matchall
  targets:
    - test
  cwd: .
  env: {}
calls:
  - argv:
      - node
      - --require
      - /taskmill/jasmine.cjs
      - /testbed/node_modules/jasmine-node/bin/jasmine-node
      - --matchall
      - test
    env:
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 1
    files:
      /taskmill/report-1/report: |
        {"type":"problem","file":"/testbed/test/broken.test.js","status":"unloaded"}
        {"type":"start","file":"/testbed/test/numbers.test.js"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["twice","of 2"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["twice","of 3"],"status":"fail"}
        {"type":"finish","file":"/testbed/test/numbers.test.js"}
        {"type":"finish","file":"/testbed/test/broken.test.js"}
        {"type":"end"}
