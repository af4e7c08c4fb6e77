version: tasty-1.4.2.3
command:
  runner: tasty
  argv:
    - cabal
    - v1-test
    - --show-details=direct
    - unit
  targets:
    - test/Main.hs
    - test
  cwd: .
  env: {}
calls:
  - argv:
      - bash
      - -c
      - exec "$@" 2>&1
      - "-"
      - cabal
      - v1-test
      - --show-details=direct
      - unit
    env:
      TASTY_COLOR: never
      TASTY_HIDE_SUCCESSES: "false"
      TASTY_QUICKCHECK_REPLAY: "1"
    code: 1
    stdout: |
      Preprocessing library for numbers-1.0..
      Building library for numbers-1.0..
      Preprocessing test suite 'unit' for numbers-1.0..
      Building test suite 'unit' for numbers-1.0..
      [1 of 1] Compiling Main             ( test/Main.hs, dist/build/unit/unit-tmp/Main.o )
      Linking dist/build/unit/unit ...
      Running 1 test suites...
      Test suite unit: RUNNING...
      all
        passes:     OK (0.02s)
        fails:      FAIL
          test/Main.hs:8:
          expected: OK
          Use -p '/fails/' to rerun this test only.
        is skipped: SKIP
          
          Use -p '/is skipped/' to rerun this test only.
        twice
          of: 2:    OK
          of: 3:    FAIL
            test/Main.hs:10:
            expected: 6
             but got: 5
            Use -p '/of: 3/' to rerun this test only.

      3 out of 5 tests failed (0.02s)
      Test suite unit: FAIL
      Test suite logged to: dist/test/numbers-1.0-unit.log
      0 of 1 test suites (0 of 1 test cases) passed.
