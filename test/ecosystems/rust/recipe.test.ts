import { expect, test } from 'vitest';
import type { Project } from '../../../ecosystems/ecosystem.ts';
import { gatesIn } from '../../../ecosystems/rust/features.ts';
import { rust } from '../../../ecosystems/rust/index.ts';
import { planOf, projectOf, type ProjectFiles } from '../../support/projects.ts';

const manifest = (name: string, rest = '') => `[package]\nname = "${name}"\nversion = "1.0.0"\n${rest}`;
async function recipeOf(
  files: ProjectFiles,
  rest: Partial<Project> & { fix?: ProjectFiles } = {},
  repairs: string[] = [],
) {
  const touched = { testFiles: ['tests/a.rs'], fixFiles: ['src/lib.rs'] };
  return (await planOf(projectOf({ 'Cargo.toml': manifest('lib'), ...files }, { ...touched, ...rest }), repairs))
    .recipe;
}
const ci = (run: string) => ({ '.github/workflows/ci.yml': `jobs: { test: { steps: [{ run: ${run} }] } }` });
const workspace = (...names: string[]) => ({
  'Cargo.toml': '[workspace]\nmembers = ["*"]\n',
  ...Object.fromEntries(names.map((name) => [`${name}/Cargo.toml`, manifest(name)])),
});
const ACROSS = { testFiles: ['a/tests/t.rs'], fixFiles: ['b/src/lib.rs'] };

test.each([
  ['#[cfg(all(test, feature = "a", feature = "b"))]', ['a', 'b']],
  ['#[cfg(all(feature = "a", not(any(feature = "b", unix))))]', ['a']],
  ['#![cfg(any(feature = "a", feature = "b"))]', ['a']],
  ['#[cfg_attr(not(feature = "a"), ignore)]', ['a']],
])('%s needs %j', (text, features) => {
  expect(gatesIn(text)).toEqual(features);
});

test('a large workspace tests the touched packages, and a small one all that CI does', async () => {
  const large = await recipeOf(workspace('a', 'b', 'c', 'd', 'e'), ACROSS);
  expect(large).toMatchObject({
    tests: [{ argv: ['cargo', 'test', '--package=a', '--package=b'] }],
    testedPackages: ['a', 'b'],
  });
  const small = await recipeOf(
    { ...workspace('a', 'b', 'c'), ...ci('cargo test --all --exclude b --exclude c') },
    ACROSS,
  );
  expect(small.tests[0]?.argv.slice(2)).toEqual(['--all', '--exclude=c']);
});

test('tests in a package outside the workspace run there, but a fixture is no such package', async () => {
  const outside = manifest('outside', '[dependencies]\nlib = { path = ".." }\n');
  expect((await recipeOf({ 'checks/Cargo.toml': outside }, { testFiles: ['checks/tests/a.rs'] })).tests[0]?.cwd).toBe(
    'checks',
  );
  expect(
    (await recipeOf({ 'fixture/Cargo.toml': outside }, { testFiles: ['fixture/src/main.rs'] })).tests[0]?.cwd,
  ).toBe('.');
});

test.each<[string, ProjectFiles, Partial<Project>, string]>([
  ['ordinary tests', {}, {}, '1.77'],
  ["tests of the compiler's messages", {}, { testFiles: ['tests/ui/a.stderr'] }, '1.76'],
  ['a nightly of a given day', { 'rust-toolchain': 'nightly-2021-04-01' }, {}, '1.53'],
  [
    'a merge after the table',
    {},
    {
      date: '2026-08-01T00:00:00Z',
      releasesOf: () => Promise.resolve([{ version: '1.97.0', released: '2026-07-09' }]),
    },
    '1.97',
  ],
])('the compiler for %s', async (_name, files, rest, version) => {
  expect((await recipeOf(files, rest)).toolchain.version).toBe(version);
});

test("Cargo's settings and nextest reach the tests, and a linker that the image lacks does not", async () => {
  const config =
    '[env]\nDATA = { value = "data", relative = true }\n[build]\nrustflags = ["--cfg", "extra", "-Clink-arg=-fuse-ld=mold"]';
  const recipe = await recipeOf({ '.cargo/config.toml': config, ...ci('cargo nextest run --profile ci') });
  expect(recipe.tests[0]?.env).toEqual({ DATA: '/testbed/data', NEXTEST_EXECUTION_MODE: 'process-per-test' });
  expect(recipe.env.RUSTFLAGS).toBe('--cap-lints=warn --cfg=extra');
});

test('a crate that the touched package needs is never left out', async () => {
  const files = { 'Cargo.toml': manifest('lib', '[dependencies]\nneeded = "1"\n[dev-dependencies]\nidle = "1"\n') };
  const { evidence } = await recipeOf(files, {}, ['drop needed', 'drop idle']);
  expect(evidence.filter(({ choice }) => choice === 'left out').map(({ value }) => value)).toEqual(['idle']);
});

test.each([
  [
    'error[E0282]: type annotations needed\n  --> /opt/vendor/a-0.3.1/src/a.rs:8:9\nerror: could not compile `a`',
    'toolchain-too-new',
  ],
  ['error[E0282]: type annotations needed\n  --> src/a.rs:8:9\nerror: could not compile `a`', 'compile-error'],
  [
    'error: unused import\n --> src/a.rs:1:5\n  |\nnote: the lint level is defined here\n1 | #![deny(warnings)]',
    'warnings-as-errors',
  ],
  ['warning: unused\nnote: the lint level is defined here\n\nerror: could not compile `a`', 'compile-error'],
])('%j is %s', (log, cause) => {
  expect(rust.diagnose({ at: 'task', log })).toBe(cause);
});

test('features that exclude each other are tried without the default ones', () => {
  expect(rust.suggest?.({ at: 'task', log: 'error: features `a` and `b` are mutually exclusive' })).toEqual([
    'no-default-features',
  ]);
});

test.each(['tests/inputs/new.txt', 'tests/snapshots/pages__render@new.snap'])(
  'a change to %s turns on the features of the tests that read it',
  async (changed) => {
    const files = {
      'Cargo.toml': manifest('lib', '[features]\nmacros = []\nother = []\n'),
      'tests/pages.rs': '#![cfg(all(\n  feature = "macros"\n))]\nfn render() { glob!("inputs/*.txt"); }',
      'tests/other.rs': '#![cfg(feature = "other")]',
    };
    const { tests } = await recipeOf(files, { testFiles: [changed], fix: { [changed]: '' } });
    expect(tests[0]?.argv.at(-1)).toBe('--features=macros');
  },
);

test.each([
  [['serde'], []],
  [
    ['openssl-sys', 'pq-sys'],
    ['libpq-dev', 'libssl-dev', 'pkg-config'],
  ],
  [['openssl-sys', 'openssl-src'], []],
])('with %j locked, the first recipe installs %j', async (crates, packages) => {
  const lockfile = crates.map((name) => `[[package]]\nname = "${name}"\nversion = "1.0.0"\n`).join('\n');
  const { recipe } = await planOf(
    projectOf({ 'Cargo.toml': manifest('lib'), 'Cargo.lock': lockfile }, { testFiles: ['tests/a.rs'] }),
  );
  expect(recipe.systemPackages.toSorted()).toEqual(packages);
});
