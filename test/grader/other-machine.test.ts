import { afterAll, beforeAll, expect, it } from 'vitest';
import { GraderHarness } from './harness.ts';

let harness: GraderHarness;
beforeAll(async () => {
  harness = await GraderHarness.open();
});
afterAll(() => harness.close());

const machine = { date: '2090-06-01T00:00:00.000Z', hostname: 'other', processors: 1 };

/**
 * Each waits with a time limit, and prints the year of now and of a new file, whether an old file's is that, and its
 * processors.
 */
const PROGRAMS = {
  node: `const fs = require('fs');
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    fs.writeFileSync('new', '');
    const year = (path) => fs.statSync(path).mtime.getFullYear();
    console.log(new Date().getFullYear(), year('new'), year('old') === 2090 ? 'moved' : 'kept', require('os').availableParallelism());`,
  python3: `import os, threading, time
threading.Event().wait(0.02)
open('new', 'w').close()
year = lambda path: time.gmtime(os.stat(path).st_mtime).tm_year
print(time.gmtime().tm_year, year('new'), 'moved' if year('old') == 2090 else 'kept', len(os.sched_getaffinity(0)))`,
};

it.each(Object.entries(PROGRAMS))(
  '%s sees another date and one processor, and its waits end',
  async (program, script) => {
    const root = await harness.repository({ old: '', script });
    const { output } = await harness.grade(root, {
      machine,
      tests: [{ runner: 'exit-status', argv: [program, 'script'] }],
    });
    expect(output).toBe('2090 2090 kept 1');
  },
);
