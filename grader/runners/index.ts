import type { Runner } from '../runner.ts';
import { ava } from './ava.ts';
import { exitStatus } from './exit-status.ts';
import { jest } from './jest.ts';
import { mocha } from './mocha.ts';
import { nodeTest } from './node-test.ts';
import { tap } from './tap.ts';
import { tape } from './tape.ts';
import { vitest } from './vitest.ts';

/** By the `runner` of a test command. */
export const RUNNERS = new Map<string, Runner>([
  ['ava', ava],
  ['exit-status', exitStatus],
  ['jest', jest],
  ['mocha', mocha],
  ['node-test', nodeTest],
  ['tap', tap],
  ['tape', tape],
  ['vitest', vitest],
]);

export function runnerNamed(name: string): Runner {
  const runner = RUNNERS.get(name);
  if (!runner) throw new Error(`unknown test runner "${name}"; known are ${[...RUNNERS.keys()].join(', ')}`);
  return runner;
}
