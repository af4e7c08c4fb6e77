version: deno 2.8.0 (stable, release, x86_64-unknown-linux-gnu)
command:
  runner: deno
  argv:
    - deno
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
      - deno
      - test
      - --junit-path=/taskmill/report-1/report
      - ./test/broken.test.ts
    code: 1
    stdout: |
      Check test/broken.test.ts
      TS2307 [ERROR]: Cannot find module 'file:///testbed/test/not-there.ts'.
          at file:///testbed/test/broken.test.ts:1:8

      error: Type checking failed.

        info: The program failed type-checking, but it still might work correctly.
        hint: Re-run with --no-check to skip type-checking.
  - argv:
      - bash
      - -c
      - exec "$@" 2>&1
      - "-"
      - deno
      - test
      - --junit-path=/taskmill/report-2/report
      - ./test/numbers.test.ts
    code: 1
    stdout: |
      Check test/numbers.test.ts
      running 1 test from ./test/numbers.test.ts
      twice ...
        of 2 ... ok (0ms)
        of 3 ... FAILED (1ms)
        is skipped ... ignored (0ms)
      twice ... FAILED (due to 1 failed step) (5ms)

       ERRORS 

      twice ... of 3 => ./test/numbers.test.ts:3:11
      error: Error: 5 is not 6
        await t.step('of 3', () => Promise.reject(new Error('5 is not 6')));
                                                  ^
          at file:///testbed/test/numbers.test.ts:3:45
          at innerWrapped (ext:cli/40_test.js:232:11)
          at exitSanitizer (ext:cli/40_test.js:148:33)
          at Object.outerWrapped [as fn] (ext:cli/40_test.js:175:20)
          at TestContext.step (ext:cli/40_test.js:610:37)
          at file:///testbed/test/numbers.test.ts:3:11

       FAILURES 

      twice ... of 3 => ./test/numbers.test.ts:3:11

      FAILED | 0 passed (1 step) | 1 failed (1 step) | 0 ignored (1 step) (43ms)

      error: Test failed
    files:
      /taskmill/report-2/report: |
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuites name="deno test" tests="4" failures="2" errors="0" time="0.044">
            <testsuite name="./test/numbers.test.ts" tests="4" disabled="1" errors="0" failures="2">
                <testcase name="twice" classname="./test/numbers.test.ts" time="0.005" line="1" col="6">
                    <failure message="1 test step failed">1 test step failed.</failure>
                </testcase>
                <testcase name="twice &gt; of 2" classname="./test/numbers.test.ts" time="0.000" line="2" col="11">
                </testcase>
                <testcase name="twice &gt; of 3" classname="./test/numbers.test.ts" time="0.001" line="3" col="11">
                    <failure message="Uncaught Error: 5 is not 6">Error: 5 is not 6
          await t.step(&apos;of 3&apos;, () =&gt; Promise.reject(new Error(&apos;5 is not 6&apos;)));
                                                    ^
            at file:///testbed/test/numbers.test.ts:3:45
            at innerWrapped (ext:cli/40_test.js:232:11)
            at exitSanitizer (ext:cli/40_test.js:148:33)
            at Object.outerWrapped [as fn] (ext:cli/40_test.js:175:20)
            at TestContext.step (ext:cli/40_test.js:610:37)
            at file:///testbed/test/numbers.test.ts:3:11</failure>
                </testcase>
                <testcase name="twice &gt; is skipped" classname="./test/numbers.test.ts" time="0.000" line="4" col="11">
                    <skipped/>
                </testcase>
            </testsuite>
        </testsuites>
