runsIn: { example: cargo }
version: rustdoc --version
files:
  crates/numbers/src/lib.rs: |
    //! ```no_run
    //! numbers::twice(1);
    //! ```

    /// ```
    /// assert_eq!(numbers::twice(2), 4);
    /// ```
    ///
    /// ```
    /// if numbers::twice(3) != 6 { std::process::exit(1) }
    /// ```
    pub fn twice(n: u32) -> u32 { n + 2 }

    pub mod nested {
        /// ```ignore
        /// later
        /// ```
        pub fn is_skipped() {}
    }
expected:
  crates/numbers/src/lib.rs (doctests): clean
  crates/numbers/src/lib.rs (doctests) > (crate): pass
  crates/numbers/src/lib.rs (doctests) > twice: pass
  'crates/numbers/src/lib.rs (doctests) > twice #2': fail
  crates/numbers/src/lib.rs (doctests) > nested::is_skipped: skip
