import { expect, it } from 'vitest';
import { type Event, readEvents } from '../../../core/grading/events.ts';

const file = '/repo/test/a.js';
const start: Event = { type: 'start', file };
const finish: Event = { type: 'finish', file };
const test = (status: 'pass' | 'fail' | null, key?: number): Event => ({
  type: 'test',
  file,
  titles: ['x'],
  status,
  key,
});
const problem = (status: 'failed' | 'unloaded'): Event => ({ type: 'problem', file, status });
const tap = (text: string): Event => ({ type: 'tap', file, text });
const lines = (events: Event[]) => events.map((event) => `${JSON.stringify(event)}\n`).join('');

it.each<[string, Event[], string, (string | null)[]]>([
  ['tests without keys are separate', [test('fail'), test('pass')], 'clean', ['fail', 'pass']],
  ['a key keeps the declared order', [test(null, 0), test(null, 1), test('pass', 1)], 'clean', [null, 'pass']],
  ['a failure is final', [test('pass', 0), test('fail', 0), test('pass', 0)], 'clean', ['fail']],
  ['the worst problem counts', [problem('unloaded'), problem('failed')], 'unloaded', []],
  ['TAP may come in pieces', [tap('ok 1'), tap(' - x\n1..1\n')], 'clean', ['pass']],
  ['TAP that stops early fails its file', [tap('ok 1 - x\n')], 'failed', ['pass']],
])('%s', (_, events, status, statuses) => {
  expect(readEvents(lines([start, ...events, finish, { type: 'end' }]), '/repo')).toEqual({
    finished: [{ path: 'test/a.js', status, tests: statuses.map((each) => ({ titles: ['x'], status: each })) }],
    interrupted: [],
    ended: true,
  });
});

it('reads a report that was cut off, and leaves out files that never began', () => {
  const waiting: Event = { type: 'test', file: '/repo/b.js', titles: ['y'], status: null };
  expect(readEvents(`${lines([waiting, start, test('pass')])}{"type":"other"}\n{"type":"fin`, '/repo')).toEqual({
    finished: [],
    interrupted: [{ path: 'test/a.js', status: 'failed', tests: [{ titles: ['x'], status: 'pass' }] }],
    ended: false,
  });
});
