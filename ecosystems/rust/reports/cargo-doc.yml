version: rustdoc 1.77.2 (25ef9e3d8 2024-04-09)
command:
  runner: cargo-doc
  argv:
    - cargo
    - test
    - --all
    - --features=numbers/large
  targets:
    - crates/numbers/src/lib.rs
  cwd: .
  env: {}
calls:
  - argv:
      - cargo
      - test
      - --all
      - --features=numbers/large
      - --doc
      - --no-fail-fast
      - --
      - src/lib.rs
    env:
      CARGO_BUILD_JOBS: "2"
    code: 101
    stdout: |+
      
      running 4 tests
      test crates/numbers/src/lib.rs - nested::is_skipped (line 15) ... ignored
      test crates/numbers/src/lib.rs - (line 1) - compile ... ok
      test crates/numbers/src/lib.rs - twice (line 5) ... ok
      test crates/numbers/src/lib.rs - twice (line 9) ... FAILED

      failures:

      ---- crates/numbers/src/lib.rs - twice (line 9) stdout ----
      Test executable failed (exit status: 1).


      failures:
          crates/numbers/src/lib.rs - twice (line 9)

      test result: FAILED. 2 passed; 1 failed; 1 ignored; 0 measured; 0 filtered out; finished in 1.82s

