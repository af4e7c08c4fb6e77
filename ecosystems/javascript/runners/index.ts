import { ava } from './ava.ts';
import { jest } from './jest.ts';
import { mocha } from './mocha.ts';
import { nodeTest } from './node-test.ts';
import { tap } from './tap.ts';
import { tape } from './tape.ts';
import { vitest } from './vitest.ts';

export const JAVASCRIPT_RUNNERS = { ava, jest, mocha, 'node-test': nodeTest, tap, tape, vitest };
