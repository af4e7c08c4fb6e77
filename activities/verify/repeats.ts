import { statusesOf, type RunResult } from '../../core/grading/contract.ts';
import { machineFor } from '../../core/grading/machine.ts';
import type { Scope } from '../../core/grading/scope.ts';
import type { Runs, Verdict } from '../../core/grading/verdict.ts';
import type { ContainerContext } from '../context.ts';
import { kindOf } from '../kinds/index.ts';
import type { TaskKind } from '../kinds/kind.ts';
import type { Setting } from '../runs/run-grader.ts';
import { runState } from '../runs/run-state.ts';
import { repeatState } from './repeat-state.ts';
import { whyUnusable } from './test-run.ts';

type Repeatable = 'test' | 'fix';

/** The repeats of a candidate's test and fix states. They stop once no further one could change the verdict. */
export class Repeats {
  /** How many runs each state is to have, and how many it has had. */
  readonly wanted: number;
  readonly made = { test: 1, fix: 1 };
  /** Sentences on repeats that did not reach their end. */
  readonly notes: string[] = [];
  /** One was cut short twice, so the lists are not confirmed. */
  isUnconfirmed = false;
  /** The files that decide the verdict, if they were seen to run alone as they do in the suite. */
  narrowed: string[] | undefined;
  readonly #runs: Required<Runs>;
  readonly #kind: TaskKind;
  #files: string[] | undefined;

  /** `listable` is applied to each result. */
  constructor(
    private readonly ctx: ContainerContext,
    private readonly setting: Setting,
    first: Runs,
    private readonly listable: (result: RunResult) => RunResult,
  ) {
    this.#kind = kindOf(ctx.repository);
    this.#runs = { ...first, testRepeats: [], fixRepeats: [] };
    this.#files = this.#kind.filesToConfirm?.(first);
    this.wanted = Math.max(ctx.config.tests.repeats, mayBeUnlucky(this.verdict()) ? 2 : 1);
  }

  verdict(): Verdict {
    return this.#kind.judge(this.#runs, this.ctx.config);
  }

  /** Counts a run that was made for another purpose. */
  add(state: Repeatable, result: RunResult): void {
    this.#runs[`${state}Repeats`].push(this.listable(result));
    this.made[state]++;
  }

  /** Counts a run that agreed with the others in place of a repeat, if one is still wanted. */
  addAgreeing(state: Repeatable): void {
    if (this.made[state] < this.wanted) this.made[state]++;
  }

  /** Whether this run of the test state would do as a repeat, and find no test flaky. */
  agreesWithTestState(result: RunResult): boolean {
    const again = this.listable(result);
    const { test, testRepeats } = this.#runs;
    const { flaky } = this.#kind.judge({ ...this.#runs, testRepeats: [...testRepeats, again] }, this.ctx.config);
    const files = this.#files ?? test.files.map(({ id }) => id);
    return !whyUnusable('test', result) && covers(again, test, files) && flaky.length === this.verdict().flaky.length;
  }

  /** Records that these tests have also failed with the fix. */
  addFailures(ids: readonly string[]): void {
    const { fix, fixRepeats } = this.#runs;
    const files = fix.files.map((file) => ({
      ...file,
      ...(ids.includes(file.id) && { status: 'failed' as const }),
      tests: file.tests.map((test) => (ids.includes(test.id) ? { ...test, status: 'fail' as const } : test)),
    }));
    if (ids.length > 0) fixRepeats.push({ ...fix, files });
  }

  /** Repeats each state until it has had this many runs. */
  async upTo(last: number): Promise<void> {
    for (let repeat = 2; repeat <= last && this.#isOpen(); repeat++) {
      for (const state of ['test', 'fix'] as const) {
        if (this.made[state] >= repeat || this.isUnconfirmed) continue;
        const result =
          (state === 'test' && (await this.#runTestFiles(repeat))) || (await this.#runScope(state, repeat));
        if (result) this.add(state, result);
        else this.isUnconfirmed = true;
      }
    }
  }

  /** Runs the files of those of these tests that the verdict lists, alone and with the fix, as often again. */
  async ofSuspects(ids: readonly string[]): Promise<void> {
    const { failToPass, passToPass } = this.verdict();
    const listed = new Set([...failToPass, ...passToPass]);
    const suspects = new Set(ids.filter((id) => listed.has(id)));
    const only = this.#runs.fix.files.flatMap(({ id, tests }) =>
      tests.some((test) => suspects.has(test.id)) ? id : [],
    );
    if (only.length === 0 || this.wanted === 1) return;
    const setting: Setting = { ...this.setting, scope: { level: 'files', only } };
    const seen: ReturnType<typeof statusesOf>[] = [];
    for (let repeat = this.wanted + 1; repeat <= 2 * this.wanted; repeat++) {
      seen.push(statusesOf((await runState(this.ctx, setting, 'fix', { repeat })).result));
    }
    // A test that always fails without the rest of its suite is not flaky.
    const gave = (id: string, status: string) => seen.some((statuses) => statuses.get(id) === status);
    this.addFailures([...suspects].filter((id) => gave(id, 'pass') && gave(id, 'fail')));
  }

  #isOpen(): boolean {
    return !this.isUnconfirmed && this.#kind.isWorthRepeating(this.#runs, this.ctx.config);
  }

  #runScope(state: Repeatable, repeat: number): Promise<RunResult | undefined> {
    return repeatState(this.ctx, this.setting, { state, repeat, first: this.#runs[state] }, this.notes);
  }

  /** Undefined if the deciding files need the rest of their suite around them, or the runner cannot pick them out. */
  async #runTestFiles(repeat: number): Promise<RunResult | undefined> {
    const only = this.#files;
    if (!only) return undefined;
    const scope: Scope = { level: 'files', only };
    const options = { repeat, machine: machineFor(repeat) };
    const { result } = await runState(this.ctx, { ...this.setting, scope }, 'test', options);
    const works = !whyUnusable('test', result) && covers(this.listable(result), this.#runs.test, only);
    this.#files = this.narrowed = works ? only : undefined;
    return works ? result : undefined;
  }
}

/** In a large suite some test fails by chance in most runs, so one run never rejects what would otherwise be a task. */
function mayBeUnlucky({ reason, failToPass }: Verdict): boolean {
  return failToPass.length > 0 && (reason === 'regression' || reason === 'anomalous');
}

/** Whether a narrowed run met the same tests in these files as the first run did. */
function covers(narrowed: RunResult, first: RunResult, files: readonly string[]): boolean {
  const outline = (run: RunResult, id: string) => {
    const file = run.files.find((each) => each.id === id);
    return JSON.stringify([file?.status, file?.tests.map((test) => test.id).sort()]);
  };
  return files.every((id) => outline(narrowed, id) === outline(first, id));
}
