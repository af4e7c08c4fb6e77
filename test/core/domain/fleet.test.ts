import { expect, test } from 'vitest';
import {
  isWorthWaitingFor,
  preferredHost,
  readyHosts,
  slotsFor,
  type FleetWorker,
} from '../../../core/domain/scheduling/fleet.ts';

function hostsOf(...workers: Partial<FleetWorker>[]) {
  const usual = {
    id: '',
    name: '',
    queue: 'q',
    architecture: 'amd64',
    slots: 2,
    busy: 2,
    problem: null,
    secondsSinceSeen: 0,
  };
  return readyHosts(
    workers.map((worker) => ({ ...usual, host: null, state: 'working', ...worker })),
    'q',
    'amd64',
  );
}

test('only working hosts of the same queue and architecture are ready', () => {
  const others: Partial<FleetWorker>[] = [
    { state: 'lost' },
    { state: 'paused' },
    { architecture: 'arm64' },
    { queue: 'own' },
  ];
  const hosts = hostsOf({ host: 'a' }, { host: 'a', busy: 0 }, {}, ...others.map((other) => ({ host: 'b', ...other })));
  expect([...hosts]).toEqual([['a', { slots: 4, busy: 2 }]]);
});

test('work is spread over the ready hosts that have its image', () => {
  const hosts = hostsOf({ host: 'a' }, { host: 'b' }, { host: 'c' });
  expect([0, 1, 2].map((id) => preferredHost(hosts, ['gone', 'c', 'a'], id))).toEqual(['a', 'c', 'a']);
  expect(preferredHost(hosts, ['gone'], 0)).toBeUndefined();
});

test.each([
  ['a busy host, when all are', { busy: 2 }, false, 'a', true],
  ['a busy host, when another is idle', { busy: 1 }, false, 'a', false],
  ['a busy host that has begun the work', { busy: 0 }, true, 'a', true],
  ['a host that is gone', { busy: 2 }, true, 'gone', false],
])('waiting for %s', (_what, other, hasBegun, host, expected) => {
  expect(isWorthWaitingFor(hostsOf({ host: 'a' }, { host: 'b', ...other }), host, hasBegun)).toBe(expected);
});

test.each([
  [2, 24, 2],
  [64, 31, 8],
  [4, 1, 1],
])('%i cores and %i GB give %i slots', (cores, gigabytes, slots) => {
  expect(slotsFor(cores, gigabytes * 2 ** 30)).toBe(slots);
});
