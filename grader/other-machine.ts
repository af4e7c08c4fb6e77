// Makes the tests' programs see the clock and processors of another machine.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { OtherMachine } from '../core/grading/machine.ts';
import type { Call } from './supervisor.ts';

/**
 * The processors that this process may use. Two runs at once should not both take the first, so the list is rotated at
 * random.
 */
function someProcessors(): number[] {
  const list = /^Cpus_allowed_list:\s*(.*)/m.exec(readFileSync('/proc/self/status', 'latin1'))?.[1] ?? '0';
  const all = list.split(',').flatMap((range) => {
    const [first = 0, last = first] = range.split('-').map(Number);
    return Array.from({ length: last - first + 1 }, (_, i) => first + i);
  });
  const start = Math.floor(Math.random() * all.length);
  return [...all.slice(start), ...all.slice(0, start)];
}

export interface MovedMachine {
  secondsAhead: number;
  processors: number;
}

/** Fixes how far the clock is moved, so that services and tests agree on the time. */
export function moveTo({ date, processors }: OtherMachine): MovedMachine {
  return { secondsAhead: Math.round((Date.parse(date) - Date.now()) / 1000), processors };
}

export interface Machine {
  /** What to add to these variables to move a program's clock. */
  clockVariables(own: NodeJS.ProcessEnv): Record<string, string>;
  /** The same call, on that machine. */
  adapt(call: Call): Call;
}

/** Files that are written from now on have the moved time. Every task's image has a C compiler. */
export function openMachine({ secondsAhead, processors }: MovedMachine, home: string, scratch: string): Machine {
  const library = join(scratch, 'moved_clock.so');
  const values = [`-DAHEAD=${secondsAhead}L`, `-DSTART_MS=${Date.now()}L`];
  execFileSync('/usr/bin/gcc', ['-shared', '-fPIC', '-w', ...values, '-o', library, join(home, 'moved_clock.c')]);
  const taskset = ['taskset', '--cpu-list', someProcessors().slice(0, processors).join()];
  const clockVariables = (own: NodeJS.ProcessEnv) => ({
    LD_PRELOAD: [own.LD_PRELOAD ?? [], library].flat().join(' '),
    // AddressSanitizer refuses to start after any other library.
    ASAN_OPTIONS: [own.ASAN_OPTIONS ?? [], 'verify_asan_link_order=0'].flat().join(':'),
  });
  return {
    clockVariables,
    adapt(call) {
      const env = { ...call.env, ...clockVariables({ ...process.env, ...call.env }) };
      return { ...call, env, argv: [...taskset, ...call.argv] };
    },
  };
}
