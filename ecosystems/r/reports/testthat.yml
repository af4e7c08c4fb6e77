version: testthat 3.2.3
command:
  runner: testthat
  argv:
    - Rscript
    - --vanilla
  targets: []
  cwd: .
  env:
    TZ: UTC
    NOT_CRAN: "true"
    TESTTHAT_PARALLEL: "false"
calls:
  - argv:
      - Rscript
      - --vanilla
      - /taskmill/testthat_tests.R
      - /testbed/tests/testthat/test-broken.R
      - /testbed/tests/testthat/test-twice.R
    env:
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 0
    files:
      /taskmill/report-1/report: |
        {"type":"start","file":"/testbed/tests/testthat/test-broken.R"}
        {"type":"problem","file":"/testbed/tests/testthat/test-broken.R","status":"failed"}
        {"type":"finish","file":"/testbed/tests/testthat/test-broken.R"}
        {"type":"start","file":"/testbed/tests/testthat/test-twice.R"}
        {"type":"test","file":"/testbed/tests/testthat/test-twice.R","titles":["passes"],"status":"pass"}
        {"type":"test","file":"/testbed/tests/testthat/test-twice.R","titles":["fails"],"status":"fail"}
        {"type":"test","file":"/testbed/tests/testthat/test-twice.R","titles":["is skipped"],"status":"skip"}
        {"type":"test","file":"/testbed/tests/testthat/test-twice.R","titles":["twice: of 2"],"status":"pass"}
        {"type":"test","file":"/testbed/tests/testthat/test-twice.R","titles":["twice: of 3"],"status":"fail"}
        {"type":"finish","file":"/testbed/tests/testthat/test-twice.R"}
        {"type":"end"}
