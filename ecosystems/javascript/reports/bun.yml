version: bun 1.3.11
command:
  runner: bun
  argv:
    - bun
    - test
  targets: []
  cwd: .
  env: {}
calls:
  - argv:
      - bash
      - -c
      - exec "$@" 2>&1
      - "-"
      - bun
      - test
      - ./test/broken.test.ts
      - --reporter=junit
      - --reporter-outfile=/taskmill/report-1/report
    code: 1
    stdout: |
      bun test v1.3.11-canary.1 (b165350f)

      test/broken.test.ts:

      # Unhandled error between tests
      -------------------------------
      error: Cannot find module './not-there.ts' from '/testbed/test/broken.test.ts'
      -------------------------------


       0 pass
       1 fail
       1 error
      Ran 1 test across 1 file. [142.00ms]
  - argv:
      - bash
      - -c
      - exec "$@" 2>&1
      - "-"
      - bun
      - test
      - ./test/numbers.test.ts
      - --reporter=junit
      - --reporter-outfile=/taskmill/report-2/report
    code: 1
    stdout: |
      bun test v1.3.11-canary.1 (b165350f)

      test/numbers.test.ts:
      (pass) twice > of 2 [2.78ms]
      error: expect(received).toBe(expected)

      Expected: 6
      Received: 5

      (fail) twice > of 3 [0.10ms]
      (skip) twice > is skipped

       1 pass
       1 skip
       1 fail
       2 expect() calls
      Ran 3 tests across 1 file. [65.00ms]
    files:
      /taskmill/report-2/report: |
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuites name="bun test" tests="3" assertions="2" failures="1" skipped="1" time="0.065629203">
          <testsuite name="test/numbers.test.ts" file="test/numbers.test.ts" tests="3" assertions="2" failures="1" skipped="1" time="0" hostname="HOST">
            <testsuite name="twice" file="test/numbers.test.ts" line="3" tests="3" assertions="2" failures="1" skipped="1" time="0.002" hostname="HOST">
              <testcase name="of 2" classname="twice" time="0.002785" file="test/numbers.test.ts" line="4" assertions="1" />
              <testcase name="of 3" classname="twice" time="0.000098" file="test/numbers.test.ts" line="4" assertions="1">
                <failure type="AssertionError" />
              </testcase>
              <testcase name="is skipped" classname="twice" time="0" file="test/numbers.test.ts" line="5" assertions="0">
                <skipped />
              </testcase>
            </testsuite>
          </testsuite>
        </testsuites>
