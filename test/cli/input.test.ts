import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { RepositoryWriter } from '../../cli/demo/repository-writer.ts';
import { parseConfig, readConfigFile } from '../../cli/input/config-file.ts';
import { readRepositories } from '../../cli/input/repositories.ts';
import { dateAt, listOf, pullNumber } from '../../cli/input/values.ts';
import { sanitize } from '../../cli/output/terminal.ts';
import { Config } from '../../core/domain/collections/config.ts';
import { changedConfig } from '../../operations/config.ts';
import { useFolders } from '../support/folders.ts';

const { newFolder, newRepository } = useFolders();

describe('dates', () => {
  test.each([
    ['2024-02-29', '2024-02-29T00:00:00.000Z', '2024-02-29T23:59:59.999Z'],
    ['2024/2/9', '2024-02-09T00:00:00.000Z', '2024-02-09T23:59:59.999Z'],
    ['2024-12', '2024-12-01T00:00:00.000Z', '2024-12-31T23:59:59.999Z'],
    ['2024', '2024-01-01T00:00:00.000Z', '2024-12-31T23:59:59.999Z'],
    ['2024-03-01T02:00+02:00', '2024-03-01T00:00:00.000Z', '2024-03-01T00:00:00.000Z'],
  ])('%s', (text, start, end) => {
    expect([dateAt('start')(text), dateAt('end')(text)]).toEqual([start, end]);
  });

  test.each(['2023-02-29', '2024-13-01', '01/02/2024', 'yesterday', '', '2024-01-01T25:00'])(
    '%j is refused',
    (text) => {
      expect(() => dateAt('start')(text)).toThrow('year first');
    },
  );
});

test('pull request numbers may be repeated, spaced or hashed', () => {
  expect(listOf(pullNumber)('#3, 4,3', [1])).toEqual([1, 3, 4]);
  expect(() => listOf(pullNumber)('99999999999')).toThrow('whole number');
});

describe('the config file', () => {
  test('changes only the keys that it has, and flags win', () => {
    const before = Config.parse({ tests: { repeats: 5, memoryMb: 100 } });
    const file = parseConfig('screen:\ntests:\n  memoryMb: "200"\n  timeoutSeconds: 9\n');
    const after = changedConfig(before, file, { tests: { timeoutSeconds: 10, repeats: undefined } });
    expect(after.tests).toMatchObject({ repeats: 5, memoryMb: 200, timeoutSeconds: 10 });
  });

  test.each([
    ['tests: { repeat: 2 }', 'there is no key "tests.repeat". Use one of: repeats,'],
    ['recipes: [{ repo: a/b, node: 2 }]', 'there is no key "recipes[0].node". Use one of: repo,'],
    ['tests: { repeats: 0 }', 'tests.repeats: Too small'],
    ['recipes: [{ repo: a/b, toolchainVersion: 18.20 }]', 'recipes[0].toolchainVersion: must be in quotes'],
    ['- a list', 'the file: Invalid input'],
  ])('%s is refused', (text, message) => {
    expect(() => parseConfig(text)).toThrow(message);
  });
});

test('a file that is not UTF-8 is refused, with the cause', async () => {
  const path = join(newFolder(), 'config.yml');
  await writeFile(path, 'recipes: [{ repo: a/b, env: { NAME: café } }]', 'latin1');
  await expect(readConfigFile(path)).rejects.toThrow('not UTF-8 text, but perhaps Windows-1252');
});

describe('repositories', () => {
  test('a folder is named by the user, by its origin, or after itself', async () => {
    const { folder } = await newRepository();
    const cloned = await newRepository();
    await cloned.git('remote', 'add', 'origin', 'git@github.com:acme/cloned.git');
    expect(
      await readRepositories([`acme/named=${folder}`, cloned.folder, folder, 'https://github.com/acme/far'], undefined),
    ).toEqual([
      { name: 'acme/named', folder },
      { name: 'acme/cloned', folder: cloned.folder },
      { name: expect.stringMatching(/^local\/folder-/), folder },
      { name: 'acme/far', folder: null },
    ]);
  });

  test('folders with no ASCII in their names get names of their own', async () => {
    const folders = ['日本語', '中文'].map((name) => join(newFolder(), name));
    for (const folder of folders) await RepositoryWriter.create(folder, '2025-01-01T00:00:00Z');
    const names = (await readRepositories(folders, undefined)).map(({ name }) => name);
    expect(names.join()).toMatch(/^local\/folder-\w{6},local\/folder-\w{6}$/);
  });

  test('one name cannot have two sources', async () => {
    const { folder } = await newRepository();
    await expect(readRepositories(['acme/a', `Acme/A=${folder}`], undefined)).rejects.toThrow('given twice');
  });
});

test('untrusted text cannot control the terminal', () => {
  expect(sanitize('a\u001b[2Jb\u001b]0;title\u0007c\rd\u009be\u202Ef\r\ng')).not.toMatch(/[^\n\P{Cc}]|\u202E|title/u);
  expect(sanitize('plain\ttext\n')).toBe('plain\ttext\n');
});
