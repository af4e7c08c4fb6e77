import { getEventListeners } from 'node:events';
import { expect, test } from 'vitest';
import { linkedSignal } from '../../clients/signals.ts';

test("a linked signal is aborted for its source's reason, whether that came before or after", () => {
  const source = new AbortController();
  const early = linkedSignal(source.signal);
  expect(early.signal.aborted).toBe(false);
  source.abort('closed');
  expect([early.signal.reason, linkedSignal(source.signal).signal.reason]).toEqual(['closed', 'closed']);
});

test('an unlinked signal leaves nothing on its source', () => {
  const source = new AbortController();
  const { signal, unlink } = linkedSignal(source.signal);
  unlink();
  expect(getEventListeners(source.signal, 'abort')).toEqual([]);
  source.abort();
  expect(signal.aborted).toBe(false);
});
