import { setImmediate as settle } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Slots } from '../../workers/slots.ts';

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

test('a task that waits lends its slot, and goes on only when it has one again', async () => {
  const [slots, build, other] = [new Slots(1), gate(), gate()];
  const events: string[] = [];
  const waiter = slots.run(async (withoutSlot) => {
    await withoutSlot(build.opened);
    events.push('waiter goes on');
  });
  const borrower = slots.run(async () => {
    events.push('other begins');
    await other.opened;
    events.push('other ends');
  });
  await settle();
  build.open();
  await settle();
  expect([events, slots.busy]).toEqual([['other begins'], 1]);

  other.open();
  await Promise.all([waiter, borrower, settle()]);
  expect([events, slots.busy]).toEqual([['other begins', 'other ends', 'waiter goes on'], 0]);
});

test('a task whose wait is over lets a new one go first', async () => {
  const slots = new Slots(1);
  const events: string[] = [];
  const waiter = slots.run(async (withoutSlot) => {
    await withoutSlot(Promise.resolve());
    events.push('waiter');
  });
  await settle();
  await slots.run(() => Promise.resolve(events.push('new')));
  await waiter;
  expect(events).toEqual(['new', 'waiter']);
});

test('a wait that fails leaves no slot taken', async () => {
  const slots = new Slots(1);
  await expect(slots.run((withoutSlot) => withoutSlot(Promise.reject(new Error('no'))))).rejects.toThrow('no');
  await settle();
  expect(slots.busy).toBe(0);
});
