import type { Example } from '../shared/example.ts';

const check = (name: string, n: number) =>
  `    #[test]\n    fn ${name}() {\n        assert_eq!(twice(${n}), ${2 * n});\n    }\n`;

const library = (body: string, tests: string) => `/// \`\`\`
/// assert_eq!(numbers::twice(2), 4);
/// \`\`\`
pub fn twice(n: u32) -> u32 {
    let _ = itoa::Buffer::new();
    ${body}
}

#[cfg(test)]
mod tests {
    use super::*;
${tests}}
`;

const isFirst = (name: string) =>
  `#[test]\nfn ${name}() {\n    assert!(!RAN.swap(true, std::sync::atomic::Ordering::SeqCst));\n}\n`;

const gitManifest = (features: string) => `[package]
name = "numbers"
version = "1.0.0"
edition = "2021"

[dependencies]
itoa = { git = "https://git.invalid/itoa", branch = "next" }
taskmill-unreleased = { git = "https://git.invalid/unreleased", optional = true }

[features]
extra = ["dep:taskmill-unreleased"]
${features}`;

export const EXAMPLES: Record<string, Example> = {
  // A workspace with no lockfile. One new test is inside the fixed file, and the other needs a feature.
  cargo: {
    language: 'rust',
    isBuiltByDefault: true,
    files: {
      '.gitignore': 'target\nCargo.lock\n',
      'Cargo.toml': '[workspace]\nmembers = ["crates/*"]\nresolver = "2"\n',
      'crates/numbers/Cargo.toml':
        '[package]\nname = "numbers"\nversion = "1.0.0"\nedition = "2021"\n\n[dependencies]\nitoa = "1"\n\n[features]\nlarge = []\n',
      'crates/numbers/src/lib.rs': library('n + 2', check('two', 2)),
    },
    change: {
      'crates/numbers/src/lib.rs': library('n * 2', check('two', 2) + check('three', 3)),
      'crates/numbers/tests/large.rs': `#![cfg(feature = "large")]\nuse numbers::twice;\n${check('million', 1_000_000)}`,
    },
    failToPass: ['crates/numbers/src/lib.rs > tests::three', 'crates/numbers/tests/large.rs > million'],
    passToPass: ['crates/numbers/src/lib.rs (doctests) > twice', 'crates/numbers/src/lib.rs > tests::two'],
  },
  // One git dependency has releases and the other has none. The tests share a variable, and the fix adds a feature.
  'cargo-git': {
    language: 'rust',
    files: {
      '.gitignore': 'target\n',
      '.config/nextest.toml': '',
      'Cargo.toml': gitManifest(''),
      'Cargo.lock': 'version = 3\n\n[[package]]\nname = "numbers"\nversion = "1.0.0"\n',
      'src/lib.rs': library('n + 2', check('two', 2)),
      'tests/alone.rs': `static RAN: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);\n${isFirst('a')}${isFirst('b')}`,
    },
    change: {
      'Cargo.toml': gitManifest('large = []\n'),
      'src/lib.rs': library('n * 2', check('two', 2)),
      'tests/large.rs': `#![cfg(feature = "large")]\nuse numbers::twice;\n${check('million', 1_000_000)}`,
    },
    failToPass: ['tests/large.rs > million'],
    passToPass: [
      'src/lib.rs (doctests) > twice',
      'src/lib.rs > tests::two',
      'tests/alone.rs > a',
      'tests/alone.rs > b',
    ],
    hasStandIns: true,
    repairs: [
      'repair registry-releases, after unreachable-download',
      'repair drop taskmill-unreleased, after package-not-found',
    ],
  },
  // The test calls Cargo itself, and the pull request touches only its data.
  'cargo-trybuild': {
    language: 'rust',
    files: {
      '.gitignore': 'target\nCargo.lock\n',
      'rust-toolchain': '1.77.0\n',
      'Cargo.toml':
        '[package]\nname = "numbers"\nversion = "1.0.0"\nedition = "2021"\n\n[dependencies]\nitoa = "1"\n\n[dev-dependencies]\ntrybuild = "1"\n',
      'src/lib.rs': library('n + 2', check('two', 2)),
      'tests/ui.rs': '#[test]\nfn ui() {\n    trybuild::TestCases::new().pass("tests/ui/*.rs");\n}\n',
      'tests/ui/twice.rs': 'fn main() {\n    assert_eq!(numbers::twice(2), 4);\n}\n',
    },
    change: {
      'src/lib.rs': library('n * 2', check('two', 2)),
      'tests/ui/twice.rs': 'fn main() {\n    assert_eq!(numbers::twice(3), 6);\n}\n',
    },
    failToPass: ['tests/ui.rs > ui'],
    passToPass: ['src/lib.rs (doctests) > twice', 'src/lib.rs > tests::two'],
  },
  // This release of the bindings is from before OpenSSL 3.
  'cargo-old-openssl': {
    language: 'rust',
    files: {
      '.gitignore': 'target\nCargo.lock\n',
      'Cargo.toml':
        '[package]\nname = "numbers"\nversion = "1.0.0"\nedition = "2021"\n\n[dependencies]\nitoa = "1"\nopenssl-sys = "=0.9.63"\n',
      'src/lib.rs': library('openssl_sys::init();\n    n + 2', check('two', 2)),
    },
    change: { 'src/lib.rs': library('openssl_sys::init();\n    n * 2', check('two', 2) + check('three', 3)) },
    failToPass: ['src/lib.rs > tests::three'],
    passToPass: ['src/lib.rs (doctests) > twice', 'src/lib.rs > tests::two'],
    repairs: [
      'repair install pkg-config, install libssl-dev, after missing-system-package',
      'repair openssl 1.1, after install-script',
    ],
  },
  // Every futures-util that existed at the commit has been yanked since.
  'cargo-yanked': {
    language: 'rust',
    files: {
      '.gitignore': 'target\nCargo.lock\n',
      'Cargo.toml':
        '[package]\nname = "numbers"\nversion = "1.0.0"\nedition = "2021"\n\n[dependencies]\nitoa = "1"\nfutures-util = { version = "0.3", default-features = false }\n',
      'src/lib.rs': library('n + 2', check('two', 2)),
    },
    change: { 'src/lib.rs': library('n * 2', check('two', 2) + check('three', 3)) },
    failToPass: ['src/lib.rs > tests::three'],
    passToPass: ['src/lib.rs (doctests) > twice', 'src/lib.rs > tests::two'],
    hasStandIns: true,
    repairs: ['repair nearest-versions, after package-not-found'],
  },
};
