import { ava } from './ava.ts';
import { borp } from './borp.ts';
import { jasmine, lab, nodeunit, qunit } from './hooked.ts';
import { jest } from './jest.ts';
import { karma } from './karma.ts';
import { mocha } from './mocha.ts';
import { nodeTest } from './node-test.ts';
import { bun, deno } from './runtimes.ts';
import { tap } from './tap.ts';
import { tape } from './tape.ts';
import { tsc, tsd } from './type-tests.ts';
import { uvu } from './uvu.ts';
import { vitest } from './vitest.ts';
import { vows } from './vows.ts';

export const JAVASCRIPT_RUNNERS = {
  ava,
  borp,
  bun,
  deno,
  jasmine,
  jest,
  karma,
  lab,
  mocha,
  'node-test': nodeTest,
  nodeunit,
  qunit,
  tap,
  tape,
  tsc,
  tsd,
  uvu,
  vitest,
  vows,
};
