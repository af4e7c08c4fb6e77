import type { RunnerName } from '../../core/recipe.ts';
import type { Runner } from '../runner.ts';
import { ava } from './ava.ts';
import { exitStatus } from './exit-status.ts';
import { jest } from './jest.ts';
import { mocha } from './mocha.ts';
import { nodeTest } from './node-test.ts';
import { tap } from './tap.ts';
import { tape } from './tape.ts';
import { vitest } from './vitest.ts';

export const RUNNERS: Record<RunnerName, Runner> = {
  ava,
  'exit-status': exitStatus,
  jest,
  mocha,
  'node-test': nodeTest,
  tap,
  tape,
  vitest,
};
