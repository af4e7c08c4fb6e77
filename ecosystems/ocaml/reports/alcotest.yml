version: libalcotest-ocaml-dev	1.6.0-1+b1
command:
  runner: alcotest
  argv:
    - dune
    - exec
    - --profile=release
    - --no-print-directory
    - ./main.exe
  targets:
    - main.ml
    - .
  cwd: test
  env: {}
calls:
  - argv:
      - bash
      - -c
      - exec "$@" 2>&1
      - "-"
      - dune
      - exec
      - --profile=release
      - --no-print-directory
      - ./main.exe
    env:
      ALCOTEST_COLUMNS: "2000"
      ALCOTEST_COLOR: never
    code: 1
    stdout: |
      Testing `numbers'.
      This run has ID `K08S17EK'.

        [OK]          two words          0   passes.
      > [FAIL]        two words          1   fails.
        [SKIP]        two words          2   is skipped.
        [OK]          twice              0   of 2.
        [FAIL]        twice              1   of 3.

      ┌──────────────────────────────────────────────────────────────────────────────┐
      │ [FAIL]        two words          1   fails.                                  │
      └──────────────────────────────────────────────────────────────────────────────┘
      ASSERT the sum
      FAIL the sum

         Expected: `4'
         Received: `5'

      Raised at Alcotest_engine__Test.check in file "src/alcotest-engine/test.ml", line 196, characters 4-261
      Called from Alcotest_engine__Core.Make.protect_test.(fun) in file "src/alcotest-engine/core.ml", line 180, characters 17-23
      Called from Alcotest_engine__Monad.Identity.catch in file "src/alcotest-engine/monad.ml", line 24, characters 31-35

      Logs saved to `/testbed/test/_build/_tests/numbers/two words.001.output'.
       ──────────────────────────────────────────────────────────────────────────────

      Full test results in `/testbed/test/_build/_tests/numbers'.
      2 failures! in 0.005s. 4 tests run.
