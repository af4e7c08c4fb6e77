runsIn: { example: cargo }
version: rustc --version
files:
  crates/numbers/Cargo.toml: |
    [package]
    name = "numbers"
    version = "1.0.0"
    edition = "2021"

    [features]
    large = []
  crates/numbers/src/lib.rs: |
    #[test]
    fn passes() {}

    #[test]
    fn fails() { assert_eq!(2 + 2, 5); }

    #[test]
    #[ignore = "later"]
    fn is_skipped() {}

    mod nested {
        #[test]
        #[should_panic(expected = "now")]
        fn panics() { panic!("now"); }

        // Its record in the log file has a message of several lines.
        #[test]
        #[should_panic(expected = "now")]
        fn panics_otherwise() { panic!("later"); }
    }
expected:
  crates/numbers/src/lib.rs: clean
  crates/numbers/src/lib.rs > passes: pass
  crates/numbers/src/lib.rs > fails: fail
  crates/numbers/src/lib.rs > is_skipped: skip
  crates/numbers/src/lib.rs > nested::panics: pass
  crates/numbers/src/lib.rs > nested::panics_otherwise: fail
