version: rustc 1.77.2 (25ef9e3d8 2024-04-09)
command:
  runner: cargo-test
  argv:
    - cargo
    - test
    - --all
    - --features=numbers/large
  targets: []
  cwd: .
  env: {}
calls:
  - argv:
      - cargo
      - metadata
      - --no-deps
      - --format-version=1
    code: 0
    stdout: |
      {"packages":[{"name":"numbers","version":"1.0.0","id":"path+file:///testbed/crates/numbers#1.0.0","license":null,"license_file":null,"description":null,"source":null,"dependencies":[],"targets":[{"kind":["lib"],"crate_types":["lib"],"name":"numbers","src_path":"/testbed/crates/numbers/src/lib.rs","edition":"2021","doc":true,"doctest":true,"test":true}],"features":{"large":[]},"manifest_path":"/testbed/crates/numbers/Cargo.toml","metadata":null,"publish":null,"authors":[],"categories":[],"keywords":[],"readme":null,"repository":null,"homepage":null,"documentation":null,"edition":"2021","links":null,"default_run":null,"rust_version":null}],"workspace_members":["path+file:///testbed/crates/numbers#1.0.0"],"workspace_default_members":["path+file:///testbed/crates/numbers#1.0.0"],"resolve":null,"target_directory":"/testbed/target","version":1,"workspace_root":"/testbed","metadata":null}
  - argv:
      - cargo
      - test
      - --all
      - --features=numbers/large
      - --tests
      - --no-run
      - --message-format=json
    env:
      CARGO_BUILD_JOBS: "2"
    code: 0
    stdout: |
      {"reason":"compiler-artifact","package_id":"path+file:///testbed/crates/numbers#1.0.0","manifest_path":"/testbed/crates/numbers/Cargo.toml","target":{"kind":["lib"],"crate_types":["lib"],"name":"numbers","src_path":"/testbed/crates/numbers/src/lib.rs","edition":"2021","doc":true,"doctest":true,"test":true},"profile":{"opt_level":"0","debuginfo":0,"debug_assertions":true,"overflow_checks":true,"test":true},"features":["large"],"filenames":["/testbed/target/debug/deps/numbers-fe2a6e0534e9652f"],"executable":"/testbed/target/debug/deps/numbers-fe2a6e0534e9652f","fresh":false}
      {"reason":"build-finished","success":true}
  - argv:
      - rustc
      - --print=sysroot
    code: 0
    stdout: |
      /opt/toolchain
  - argv:
      - /testbed/target/debug/deps/numbers-fe2a6e0534e9652f
      - --list
    env:
      CARGO: cargo
      CARGO_MANIFEST_DIR: /testbed/crates/numbers
      CARGO_PKG_NAME: numbers
      CARGO_PKG_VERSION: 1.0.0
      LD_LIBRARY_PATH: /testbed/target/debug/deps:/opt/toolchain/lib/rustlib/x86_64-unknown-linux-gnu/lib
      RUST_TEST_THREADS: "2"
    code: 0
    stdout: |
      fails: test
      is_skipped: test
      nested::panics: test
      nested::panics_otherwise: test
      passes: test

      5 tests, 0 benchmarks
  - argv:
      - /testbed/target/debug/deps/numbers-fe2a6e0534e9652f
      - --quiet
      - --logfile
      - /taskmill/report-1/report
    env:
      CARGO: cargo
      CARGO_MANIFEST_DIR: /testbed/crates/numbers
      CARGO_PKG_NAME: numbers
      CARGO_PKG_VERSION: 1.0.0
      LD_LIBRARY_PATH: /testbed/target/debug/deps:/opt/toolchain/lib/rustlib/x86_64-unknown-linux-gnu/lib
      RUST_TEST_THREADS: "2"
    code: 101
    files:
      /taskmill/report-1/report: |
        ignored: later is_skipped
        failed fails
        ok nested::panics
        failed: panic did not contain expected string
              panic message: `"later"`,
         expected substring: `"now"` nested::panics_otherwise
        ok passes
