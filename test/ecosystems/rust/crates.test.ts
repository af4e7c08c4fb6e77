import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import {
  DatedIndex,
  releasesIn,
  undownloadableIn,
  unlocked,
  unresolvedIn,
} from '../../../ecosystems/rust/crate-index.ts';
import { withReachableDependencies } from '../../../ecosystems/rust/reachable.ts';

const RELEASES = Object.entries({ '1.0.0': 2019, '1.1.0': 2021, '2.0.0': 2022, '2.1.0': 2023 }).map(([vers, year]) => ({
  vers,
  pubtime: `${year}-01-01T00:00:00Z`,
  yanked: true,
}));
const shown = (index: DatedIndex, name: string) => releasesIn(index.view(name, RELEASES)).map(({ vers }) => vers);

test("a later release is shown only when it is asked for, and never one of the project's own", () => {
  const index = new DatedIndex('2020-01-01T00:00:00Z', ['own']);
  expect([shown(index, 'a'), shown(index, 'own')]).toEqual([['1.0.0'], ['1.0.0']]);
  expect([index.showNext('a', '>=2, <3'), index.showNext('own')]).toEqual(['2.0.0', undefined]);
  index.hide('a', '1.0.0');
  expect(shown(index, 'a')).toEqual(['2.0.0']);
  expect(index.view('a', RELEASES)).toContain('"yanked":false');
});

test("Cargo's errors name the crate", () => {
  expect(
    unresolvedIn('error: failed to select a version for the requirement `a-b = "^1.2"` (locked to 1.2.3)'),
  ).toEqual({ name: 'a-b', requirement: '^1.2' });
  const refusal = (status: number) =>
    `failed to get successful HTTP response from \`https://host/crates/a-b/1.2.3/download\` (::1), got ${status}`;
  expect([404, 503].map(refusal).map(undownloadableIn)).toEqual([{ name: 'a-b', version: '1.2.3' }, undefined]);
});

test('unlocking a crate keeps the others, and a member of the same name', () => {
  const entry = (name: string, rest = 'source = "registry"\n') => `[[package]]\nname = "${name}"\n${rest}\n`;
  expect(unlocked(entry('a') + entry('a', '') + entry('ab'), 'a')).toBe(entry('a', '') + entry('ab'));
});

test('a manifest keeps its features when git dependencies are replaced or left out', () => {
  const before = `package = {}
dependencies = { a = { git = "x", rev = "1", features = ["f"] }, b = { package = "gone", git = "x", optional = true } }
target.unix.dev-dependencies = { gone = "1", c = { git = "x", version = "2" } }
patch.crates-io = { d = { git = "x" }, e = { path = "e" } }
features = { all = ["a/g", "b", "b?/h", "dep:b"] }`;
  const after = `package = {}
dependencies = { a = { version = "*", features = ["f"] } }
target.unix.dev-dependencies = { c = { version = "2" } }
patch.crates-io = { e = { path = "e" } }
features = { all = ["a/g", "b"], b = [] }`;
  expect(withReachableDependencies(parse(before), ['gone'])).toEqual(parse(after));
});
