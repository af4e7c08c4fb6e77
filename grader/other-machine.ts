// Makes the tests' programs see the clock and processors of another machine.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLOCK_LIBRARY } from '../core/grading.ts';
import type { OtherMachine } from '../core/machine.ts';
import type { Call } from './supervisor.ts';

/** The processors that this process may use. Two runs at once should not both take the first, so they are turned by chance. */
function someProcessors(): number[] {
  const list = /^Cpus_allowed_list:\s*(.*)/m.exec(readFileSync('/proc/self/status', 'latin1'))?.[1] ?? '0';
  const all = list.split(',').flatMap((range) => {
    const [first = 0, last = first] = range.split('-').map(Number);
    return Array.from({ length: last - first + 1 }, (_, i) => first + i);
  });
  const start = Math.floor(Math.random() * all.length);
  return [...all.slice(start), ...all.slice(0, start)];
}

export function secondsAhead({ date }: OtherMachine): number {
  return Math.round((Date.parse(date) - performance.timeOrigin) / 1000);
}

/** `compiles`: the call may run a build tool, which would compile everything again if files' times had moved. */
export function onOtherMachine(call: Call, machine: OtherMachine, home: string, compiles: boolean): Call {
  const own = { ...process.env, ...call.env };
  const env = {
    ...call.env,
    LD_PRELOAD: [own.LD_PRELOAD ?? [], join(home, CLOCK_LIBRARY)].flat().join(' '),
    FAKETIME: `+${secondsAhead(machine)}`,
    // Timers must keep their lengths. Without the second, Java's waits end at once.
    FAKETIME_DONT_FAKE_MONOTONIC: '1',
    FAKETIME_FORCE_MONOTONIC_FIX: '0',
    ...(compiles && { NO_FAKE_STAT: '1' }),
    // AddressSanitizer refuses to start after any other library.
    ASAN_OPTIONS: [own.ASAN_OPTIONS ?? [], 'verify_asan_link_order=0'].flat().join(':'),
  };
  return {
    ...call,
    env,
    argv: ['taskset', '--cpu-list', someProcessors().slice(0, machine.processors).join(), ...call.argv],
  };
}
