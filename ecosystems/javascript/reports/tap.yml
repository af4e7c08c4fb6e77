version: tap 16.3.10
command:
  runner: tap
  argv:
    - tap
  targets:
    - test/*.js
  cwd: .
  env: {}
calls:
  - argv:
      - tap
      - --no-bail
      - --reporter=tap
      - --no-coverage
      - --no-check-coverage
      - --no-snapshot
      - --jobs=2
      - --node-arg=--require
      - --node-arg=/taskmill/node-tap.cjs
      - test/numbers.test.js
    env:
      TAP_BAIL: "0"
      TAP_SNAPSHOT: "0"
      TASKMILL_SETTINGS: /taskmill/report-1/report.json
      TASKMILL_REPORT: /taskmill/report-1/report
    code: 1
    files:
      /taskmill/report-1/report: |
        {"type":"start","file":"/testbed/test/numbers.test.js"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"TAP version 13\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"# Subtest: passes\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"    ok 1 - should be equal\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"    1..1\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"ok 1 - passes # time=32.215ms\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"# Subtest: fails\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"    not ok 1 - should be equal\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"      ---\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"      compare: ===\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"      at:\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"        line: 4\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"        column: 30\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"        file: test/numbers.test.js\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"        type: Test\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"      stack: |\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"        Test.<anonymous> (test/numbers.test.js:4:30)\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"      source: |\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"        test('passes', async (t) => t.equal(2 + 2, 4));\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"        test('fails', async (t) => t.equal(2 + 2, 5));\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"        -----------------------------^\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"        test('is skipped', { skip: true }, async () => {});\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"        test('twice', async (t) => {\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"      diff: |\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"        --- expected\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"        +++ actual\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"        @@ -1,1 +1,1 @@\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"        -5\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"        +4\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"      ...\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"    \n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"    1..1\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"    # failed 1 test\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"not ok 2 - fails # time=151.082ms\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"ok 3 - is skipped # SKIP\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"# Subtest: twice\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"    # Subtest: of 2\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"        ok 1 - should be equal\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"        1..1\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"    ok 1 - of 2 # time=10.835ms\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"    \n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"    # Subtest: of 3\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"        not ok 1 - should be equal\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"          ---\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"          compare: ===\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"          at:\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"            line: 7\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"            column: 68\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"            file: test/numbers.test.js\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"            type: Test\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"          stack: |\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"            Test.<anonymous> (test/numbers.test.js:7:68)\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"          source: >\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"            test('twice', async (t) => {\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"              for (const n of [2, 3]) t.test(`of ${n}`, async (inner) => inner.equal(n + 2, n * 2));\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"            -------------------------------------------------------------------^\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"          \n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"            });\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"          diff: |\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"            --- expected\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"            +++ actual\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"            @@ -1,1 +1,1 @@\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"            -6\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"            +5\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"          ...\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"        \n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"        1..1\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"        # failed 1 test\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"    not ok 2 - of 3 # time=195.665ms\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"    \n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"    1..2\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"    # failed 1 of 2 tests\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"not ok 4 - twice # time=234.167ms\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"1..4\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"# failed 2 of 4 tests\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"# skip: 1\n"}
        {"type":"tap","file":"/testbed/test/numbers.test.js","text":"# time=486.871ms\n"}
        {"type":"finish","file":"/testbed/test/numbers.test.js"}
