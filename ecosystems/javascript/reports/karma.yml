version: karma 6.4.4
command:
  runner: karma
  argv:
    - karma
    - start
  targets: []
  cwd: .
  env: {}
calls:
  - argv:
      - node
      - --require
      - /taskmill/karma.cjs
      - /testbed/node_modules/karma/bin/karma
      - start
    env:
      CHROME_BIN: /usr/bin/chromium
      PUPPETEER_EXECUTABLE_PATH: /usr/bin/chromium
      CI: ""
      NG_CLI_ANALYTICS: "false"
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 1
    files:
      /taskmill/report-1/report: |
        {"type":"problem","file":"/testbed/test/broken.test.js","status":"unloaded"}
        {"type":"start","file":"/testbed/test/numbers.test.js"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["twice","of 2"],"status":"pass"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["twice","of 3"],"status":"fail"}
        {"type":"test","file":"/testbed/test/numbers.test.js","titles":["twice","is skipped"],"status":"skip"}
        {"type":"finish","file":"/testbed/test/numbers.test.js"}
        {"type":"finish","file":"/testbed/test/broken.test.js"}
        {"type":"end"}
