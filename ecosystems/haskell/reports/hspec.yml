version: hspec-2.8.5
command:
  runner: hspec
  argv:
    - cabal
    - v1-test
    - --show-details=direct
    - spec
  targets:
    - test/Spec.hs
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
      - spec
    env:
      HSPEC_OPTIONS: --format=checks --no-color --seed=0
    code: 1
    stdout: |
      Preprocessing library for numbers-0.0.0..
      Building library for numbers-0.0.0..
      Preprocessing test suite 'spec' for numbers-0.0.0..
      Building test suite 'spec' for numbers-0.0.0..
      [2 of 3] Compiling NumbersSpec      ( test/NumbersSpec.hs, dist/build/spec/spec-tmp/NumbersSpec.o )
      [3 of 3] Compiling Main             ( test/Spec.hs, dist/build/spec/spec-tmp/Main.o ) [NumbersSpec changed]
      Linking dist/build/spec/spec ...
      Running 1 test suites...
      Test suite spec: RUNNING...

      Numbers
        passes [✔]
        fails [✘]
        is skipped [‐]
          # PENDING: a note [v]
        twice
          of 2 [✔]
          of 3 [x] [✘]

      Failures:

        test/NumbersSpec.hs:8:22: 
        1) Numbers fails
             expected: 5
              but got: 4

        To rerun use: --match "/Numbers/fails/"

        test/NumbersSpec.hs:12:27: 
        2) Numbers.twice of 3 [x]
             expected: 6
              but got: 5

        To rerun use: --match "/Numbers/twice/of 3 [x]/"

      Randomized with seed 0

      Finished in 0.0005 seconds
      5 examples, 2 failures, 1 pending
      Test suite spec: FAIL
      Test suite logged to: dist/test/numbers-0.0.0-spec.log
      0 of 1 test suites (0 of 1 test cases) passed.
