// Which runs follow the first three, on suites whose results are made up here.
import { expect, test, vi } from 'vitest';
import type { ContainerContext } from '../../../activities/context.ts';
import type { Setting } from '../../../activities/runs/run-grader.ts';
import { Config } from '../../../core/domain/collections/config.ts';
import type { State } from '../../../core/domain/vocabulary.ts';
import type { TestStatus } from '../../../core/grading/contract.ts';
import { judge } from '../../../core/grading/verdict.ts';
import { runOf } from '../../support/runs.ts';

interface Occasion {
  state: State;
  repeat: number;
  guards: Setting['guards'];
  isAlone: boolean;
}
/** Whether `old > test` passes. `new > test` passes only with the fix. */
type Suite = (occasion: Occasion) => boolean;

const world = { suite: (() => true) as Suite, flaky: [] as string[], runs: [] as string[] };
const OLD = 'old > test';

function resultOf(occasion: Occasion, only: string[] | null = null) {
  const status = (passes: boolean): TestStatus => (passes ? 'pass' : 'fail');
  return runOf({
    ...((only?.includes('new') ?? true) && { new: { test: status(occasion.state === 'fix') } }),
    ...((only?.includes('old') ?? true) && { old: { test: status(world.suite(occasion)) } }),
  });
}

vi.resetModules();
vi.doMock('../../../prisma/store/attempts.ts', () => ({ getFlakyTests: () => Promise.resolve(world.flaky) }));
vi.doMock('../../../activities/runs/run-state.ts', () => ({
  runState(_ctx: unknown, { scope: { only }, guards }: Setting, state: State, { repeat }: { repeat: number }) {
    world.runs.push([state, guards && 'guarded', only?.join()].filter(Boolean).join(' '));
    const found = guards && { unprivileged: guards.unprivileged, canaries: [], allowed: [] };
    return Promise.resolve({
      result: resultOf({ state, repeat, guards, isAlone: only !== null }, only),
      guards: found,
    });
  },
}));
const { confirm } = await import('../../../activities/verify/confirm.ts');
const { Repeats } = await import('../../../activities/verify/repeats.ts');
vi.doUnmock('../../../prisma/store/attempts.ts');
vi.doUnmock('../../../activities/runs/run-state.ts');
vi.resetModules();

const plain = (state: State, repeat = 1) => resultOf({ state, repeat, guards: undefined, isAlone: false });
const firstRuns = () => ({ base: plain('base'), test: plain('test'), fix: plain('fix') });

async function validate(suite: Suite, flaky: string[] = []) {
  Object.assign(world, { suite, flaky, runs: [] });
  const ctx = { config: Config.parse({}), repository: { settings: { kind: 'pull-request' } } } as ContainerContext;
  const setting = { scope: { level: 'suite', only: null } } as Setting;
  const repeats = new Repeats(ctx, setting, firstRuns(), (result) => result);
  const found = await confirm(ctx, setting, repeats);
  return { ...repeats.verdict(), found, made: repeats.made, runs: world.runs };
}

test('in a steady suite, grading the reference patch and an empty one stands for the last repeats', async () => {
  expect(await validate(() => true)).toMatchObject({
    passToPass: [OLD],
    made: { test: 3, fix: 3 },
    runs: ['test new', 'fix', 'fix guarded', 'test guarded new'],
  });
});

test('a test that needs root stays in its list, and has all its repeats', async () => {
  const { runs, ...verdict } = await validate(({ guards }) => !guards?.unprivileged);
  expect(verdict).toMatchObject({ passToPass: [OLD], flaky: [], found: { guards: { unprivileged: false } } });
  expect(runs.filter((run) => run === 'fix')).toHaveLength(2);
});

test('a test that fails once under the guards is flaky, and costs the task no guard', async () => {
  let hasFailed = false;
  const failsOnce: Suite = ({ guards }) => !guards || hasFailed || !(hasFailed = true);
  expect(await validate(failsOnce)).toMatchObject({
    passToPass: [],
    flaky: [OLD],
    found: { guards: { unprivileged: true }, notes: [] },
  });
});

test('a test that was flaky for another candidate runs more often, and stays if it only needs its suite', async () => {
  expect(await validate(({ repeat }) => repeat !== 5, [OLD])).toMatchObject({ passToPass: [], flaky: [OLD] });
  expect(await validate(({ isAlone }) => !isAlone, [OLD])).toMatchObject({ passToPass: [OLD], flaky: [] });
});

test.each([0.05, 0.2, 0.5])(
  'a test that fails %f of its runs gets into fewer lists than with three plain runs of each state',
  async (chance) => {
    let seed = 1;
    const suite = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647 >= chance;
    const isListed = ({ reason, failToPass, passToPass }: ReturnType<typeof judge>) =>
      Number(!reason && [...failToPass, ...passToPass].includes(OLD));
    const through = { plain: 0, confirmed: 0 };
    for (let repository = 0; repository < 300; repository++) {
      const flaky: string[] = [];
      for (let task = 0; task < 10; task++) {
        const verdict = await validate(suite, flaky);
        flaky.push(...verdict.flaky);
        through.confirmed += isListed(verdict);
        const again = (state: State) => [plain(state, 2), plain(state, 3)];
        through.plain += isListed(judge({ ...firstRuns(), testRepeats: again('test'), fixRepeats: again('fix') }));
      }
    }
    expect(through.confirmed).toBeLessThan(through.plain);
  },
);
