import { expect, test } from 'vitest';
import { LogBuffer } from '../../clients/sandbox/log-buffer.ts';

test('a character that is cut between two chunks is kept whole', () => {
  const log = new LogBuffer();
  for (const byte of Buffer.from('\u001b[31mé✓\u001b[0m')) log.write(Buffer.of(byte));
  expect(log.text()).toBe('é✓');
});

test('endless output keeps its start and its end, and says how much is gone', () => {
  const log = new LogBuffer();
  for (const chunk of ['first\n', ...Array<string>(5000).fill('x'.repeat(1000)), '\nlast']) log.write(chunk);
  const text = log.text();
  expect(text.length).toBeLessThan(300_000);
  expect([text.slice(0, 6), text.slice(-5)]).toEqual(['first\n', '\nlast']);
  expect(text).toContain(`[${5_000_011 - 256 * 1024} bytes left out]`);
});

test('the log so far has only whole lines, and counts those that it has dropped too', () => {
  const log = new LogBuffer();
  log.write('one\ntwo\nhalf of a sec');
  expect(log.soFar()).toEqual({ text: 'one\ntwo\n', lineCount: 2 });
  log.write('line\n'.repeat(200_000));
  expect(log.soFar().lineCount).toBe(200_002);
});
