import { expect, test } from 'vitest';
import { withNewLines } from '../../../ecosystems/shared/new-lines.ts';

const TABLE = [{ version: '1.9', released: '2030-02-01' }];
const CHANNEL = [
  { version: '1.11.0', released: '2031-02-10' },
  { version: '1.10.2', released: '2030-10-01' },
  { version: '1.10.0', released: '2030-08-10' },
  { version: '1.10.0rc1', released: '2030-06-01' },
  { version: '1.9.7', released: '2030-09-01' },
];
const GO = { name: 'go', daysToNext: 150 };

const linesOn = async (date: string, toolchain: Parameters<typeof withNewLines>[2] = GO) =>
  (await withNewLines({ date, releasesOf: () => Promise.resolve(CHANNEL) }, TABLE, toolchain)).slice(1);

test('a line after the table dates from its first final release in the channel', async () => {
  expect(await linesOn('2031-06-01')).toEqual([
    { version: '1.10', released: '2030-08-10' },
    { version: '1.11', released: '2031-02-10' },
  ]);
});

test('a line that came long after the merge is left out, so that a later release changes no recipe', async () => {
  expect(await linesOn('2030-08-01')).toEqual([{ version: '1.10', released: '2030-08-10' }]);
});

test('a toolchain may use only some lines', async () => {
  const lines = await linesOn('2031-06-01', { ...GO, isUsable: (line) => line === '1.11' });
  expect(lines).toEqual([{ version: '1.11', released: '2031-02-10' }]);
});

test('the channel is not asked about a merge that the table covers', async () => {
  const releasesOf = () => Promise.reject(new Error('asked'));
  expect(await withNewLines({ date: '2030-06-01', releasesOf }, TABLE, GO)).toBe(TABLE);
});
