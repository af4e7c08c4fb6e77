import { expect, test } from 'vitest';
import { makePatches } from '../../../activities/stages/harvest/patches.ts';
import type { Files } from '../../../cli/demo/repository-writer.ts';
import { createMirrors } from '../../../clients/git/mirrors.ts';
import { createGitHub } from '../../../clients/github/client.ts';
import { Config } from '../../../core/domain/collections/config.ts';
import { useFolders } from '../../support/folders.ts';

const { newFolder, newRepository } = useFolders();
const mirrors = createMirrors(newFolder(), createGitHub({ token: undefined, apiUrl: undefined }));

async function split(before: Files, after: Files) {
  const repository = await newRepository();
  const baseCommit = await repository.commit('Start', before);
  const resultCommit = await repository.commit('Fix', after);
  const { git } = await mirrors.ofFolder(repository.folder);
  const patches = await makePatches(git, { baseCommit, resultCommit, method: 'squash' }, Config.parse({}).harvest);
  if ('reason' in patches) throw new Error(patches.why);
  const added = (patch: Buffer | string) => patch.toString().match(/(?<=^\+(?!\+) *)\S.*/gm);
  return { ...patches, tests: added(patches.testPatch), fix: added(patches.fixPatch) };
}

const code = (n: number) => `pub fn number() -> u8 {\n    ${n}\n}\n\npub struct A;\npub struct B;\npub struct C;\n`;
const check = (name: string) => `#[test] fn ${name}() {}\n`;

test('a test in a nested module goes to the test patch', async () => {
  const library = (n: number, tests: string) => ({
    'src/lib.rs': `pub mod inner {\n${code(n)}#[cfg(test)]\nmod tests {\n${tests}}\n}\n`,
  });
  expect(await split(library(1, check('old')), library(2, check('old') + check('added')))).toMatchObject({
    tests: ['#[test] fn added() {}'],
    fix: ['2'],
  });
});

test('a new module with nothing but tests goes there whole, whatever its condition', async () => {
  const lines = ['#[cfg(any(test, fuzzing))]', 'mod checks {', 'use super::*;', '#[test] fn added() {}', '}'];
  const after = { 'src/lib.rs': `${code(2)}${lines.join('\n')}\n` };
  expect(await split({ 'src/lib.rs': code(1) }, after)).toMatchObject({ tests: lines, fix: ['2'] });
});

test('code that tests are built without is part of the fix', async () => {
  const library = (n: number) => `#[cfg(all(unix, not(any(miri, test))))]\n${code(n)}`;
  expect(await split({ 'src/lib.rs': library(1) }, { 'src/lib.rs': library(2) + check('added') })).toMatchObject({
    tests: ['#[test] fn added() {}'],
    fix: ['2'],
  });
});

test('a new module with code stays with the fix, and other tests are still parted from it', async () => {
  const after = { 'src/lib.rs': `mod fresh {\npub fn f() {}\n${check('own')}}\n${code(1)}${check('added')}` };
  expect(await split({ 'src/lib.rs': code(1) }, after)).toMatchObject({
    tests: ['#[test] fn added() {}'],
    fix: ['mod fresh {', 'pub fn f() {}', '#[test] fn own() {}', '}'],
  });
});

test('the files of a module for tests are tests, whatever their names', async () => {
  const declarations = [
    '#[cfg(test)]\nmod checks;',
    '#[cfg(test)]\n#[path = "odd.rs"]\nmod moved;',
    'mod inner;',
    'mod nested {\n#[cfg(test)]\nmod deep;\n}',
    '#[cfg(test)]\nmod both;\n#[cfg(feature = "a")]\nmod both;\n',
  ].join('\n');
  const testFiles = ['src/checks.rs', 'src/checks/helper.rs', 'src/nested/deep/mod.rs', 'src/odd.rs'];
  const after = {
    ...Object.fromEntries(testFiles.map((path) => [path, `pub fn helper() {}\n${check('added')}`])),
    'src/inner.rs': '#![cfg(test)]\npub fn helper() {}\n',
    'src/both.rs': code(2),
  };
  expect(await split({ 'src/lib.rs': declarations, 'src/checks.rs': check('old') }, after)).toMatchObject({
    testFiles: [...testFiles, 'src/inner.rs'].sort(),
    fixFiles: ['src/both.rs'],
  });
});
