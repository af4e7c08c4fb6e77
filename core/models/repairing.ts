// A repair may change a task's test patch and add to its statement, and nothing else.
import { z } from 'zod';
import type { Change } from '../domain/changes/change.ts';
import { textWithoutFix } from '../domain/tasks/giveaways/index.ts';
import { STAGE_TABLE } from '../domain/stages.ts';
import { statusesOf, type RunResult } from '../grading/contract.ts';
import type { Verdict } from '../grading/verdict.ts';
import { sha256 } from '../util/hash.ts';
import { abridged, unique } from '../util/text.ts';
import type { Brief } from './conversation.ts';
import type { Opinion } from './judging.ts';

export const ADDENDUM_HEADING = '### Additional contract requirements';

/** All that sets one revision of a task apart from another. */
export interface RepairedTests extends Pick<Change, 'testPatch' | 'testFiles'> {
  addendum: string | null;
}

export function revised(change: Change, { testPatch, testFiles, addendum }: RepairedTests): Change {
  const added = addendum ? `\n${ADDENDUM_HEADING}\n\n${addendum}\n` : '';
  return { ...change, testPatch, testFiles, statement: change.statement + added };
}

/** What no repair may change. */
export function frozenPartsOf({ baseCommit, fixPatch, statement }: Change): string {
  return sha256(JSON.stringify([baseCommit, sha256(fixPatch), sha256(statement)]));
}

const Answer = z.object({
  summary: z.string().max(5000),
  addendum: z.string().trim().max(4000).nullable().default(null),
  gives_up: z.boolean().default(false),
});

const INSTRUCTIONS = `You repair a task for a coding benchmark, as its judges ask. Your container has the test patch and \
the reference patch applied. Change only what repair_targets names:
- test_patch: edit the tests in the container, so that they pass every right fix and fail every wrong one. Keep them in \
the files or folders where they are. Change no other file, and leave no file of your own behind.
- contract_addendum: give an addendum, which goes under the statement in place of any earlier one. State the behaviour, \
names and messages that the tests need, and never how to implement them. Null keeps the earlier one.

The tests are run again. Some must fail without the reference patch, by an assertion, and all must pass with it.`;

export function targetsOf(opinions: readonly Opinion[]): string[] {
  const asking = opinions.flatMap(({ judgement }) => (judgement?.decision === 'repair' ? judgement : []));
  return unique(asking.flatMap((judgement) => judgement.repair_targets));
}

export function repairingBrief(change: Change, opinions: readonly Opinion[]): Brief<z.infer<typeof Answer>> {
  const findings = opinions.map(({ judgement }) => [judgement?.findings, judgement?.private_repair_feedback]);
  const material = {
    statement: change.statement,
    test_patch: change.testPatch.toString(),
    reference_patch: change.fixPatch.toString(),
    repair_targets: targetsOf(opinions).join('\n'),
    findings: JSON.stringify(findings),
  };
  return { instructions: INSTRUCTIONS, material, answer: Answer };
}

export interface Objection {
  reason: 'invalid-repair' | 'contract-change-out-of-scope' | 'hash-identical-repair' | 'invalid-validity-evidence';
  problem: string;
}

/** What is wrong with a repair, as far as can be told without running it. `earlier` ends with the revision that it repairs. */
export function objectionTo(
  repair: RepairedTests,
  change: Change,
  earlier: readonly RepairedTests[],
  targets: string[],
) {
  const object = (reason: Objection['reason'], problem: string): Objection => ({ reason, problem });
  const { addendum, testPatch } = repair;
  const last = earlier.at(-1);
  if (earlier.some((each) => each.addendum === addendum && each.testPatch.equals(testPatch)))
    return object('hash-identical-repair', 'This is the same as a revision that has been judged.');
  if (!last?.testPatch.equals(testPatch) && !targets.includes('test_patch'))
    return object('invalid-repair', 'No judge asked for a change of the tests.');
  if (addendum === last?.addendum) return undefined;
  if (!targets.includes('contract_addendum'))
    return object('contract-change-out-of-scope', 'No judge asked for an addendum.');
  const text = `${ADDENDUM_HEADING}\n${addendum ?? ''}`;
  return textWithoutFix(text, change) !== text
    ? object('contract-change-out-of-scope', "The addendum gives away the reference patch's code.")
    : undefined;
}

interface Validated {
  signal: string | null;
  fix: RunResult;
}

/** Why the runs of a revision do not show it to be sound, if so. What failed before the repair may go on failing. */
export function whyInvalid(after: Validated & Pick<Verdict, 'reason'>, before: Validated): string | undefined {
  const failedBefore = statusesOf(before.fix);
  const failing = [...statusesOf(after.fix)].filter(([id, is]) => is === 'fail' && failedBefore.get(id) !== 'fail');
  if (failing.length > 0) return `These fail with the reference patch: ${abridged(failing.map(([id]) => id))}.`;
  if (after.reason) return `When it was run, ${STAGE_TABLE.filter.rejections[after.reason]}.`;
  const isWeaker = after.signal === 'build' && before.signal !== 'build';
  return isWeaker ? 'Without the fix the tests no longer load, where they failed by an assertion.' : undefined;
}
