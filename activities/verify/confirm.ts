// Decides which runs follow the first three: repeats, and the grading of the reference patch and of an empty one.
import { isDeepStrictEqual } from 'node:util';
import { statusesOf } from '../../core/grading/contract.ts';
import type { ListedIds } from '../../core/grading/grader-job.ts';
import { getFlakyTests } from '../../prisma/store/attempts.ts';
import type { ContainerContext } from '../context.ts';
import { kindOf } from '../kinds/index.ts';
import type { Setting } from '../runs/run-grader.ts';
import { findGuards, type Controls, type GuardSearch } from './guards.ts';
import type { Repeats } from './repeats.ts';

/** The second run of a state imitates another machine, so no other run can stand for it. */
const ON_OTHER_MACHINE = 2;

const listsOf = ({ failToPass, passToPass }: ListedIds) => ({ failToPass, passToPass });

/** Makes the repeats. Gives the search for guards, unless the repeats have rejected the candidate. */
export async function confirm(
  ctx: ContainerContext,
  setting: Setting,
  repeats: Repeats,
): Promise<GuardSearch | undefined> {
  const { wanted } = repeats;
  const holds = () => !repeats.isUnconfirmed && !repeats.verdict().reason;
  const search = (firstRepeat: number) =>
    findGuards(ctx, setting, repeats.verdict(), { deciding: repeats.narrowed, firstRepeat });

  const earlier = await kindOf(ctx.repository).earlierRuns?.(ctx);
  const isFixShared = earlier !== undefined && earlier.fix.length >= wanted - 1;
  for (const result of isFixShared ? earlier.fix : []) repeats.add('fix', result);
  const beforeGuards = Math.max(wanted - 1, Math.min(wanted, ON_OTHER_MACHINE));
  await repeats.upTo(beforeGuards);
  if (isFixShared && earlier.test && beforeGuards < wanted) repeats.add('test', earlier.test);

  const listed = listsOf(repeats.verdict());
  const controls = holds() ? await search(beforeGuards + 1) : undefined;
  if (controls) count(controls, repeats, listed);
  await repeats.upTo(wanted);
  if (holds() && !isFixShared) {
    const failed = failuresIn(controls?.references ?? [], listed);
    await repeats.ofSuspects([...failed, ...(await getFlakyTests(ctx.db, ctx.candidate))]);
  }

  if (!holds()) return undefined;
  return controls && isDeepStrictEqual(listsOf(repeats.verdict()), listed) ? controls : search(wanted + 1);
}

/** Guards can change a test's result, so their runs stand for the last repeats only where they agree with the others. */
function count({ references, empty: [empty] }: Controls, repeats: Repeats, listed: ListedIds): void {
  if (empty && repeats.agreesWithTestState(empty)) repeats.addAgreeing('test');
  if (references[0]?.outcome === 'resolved') repeats.addAgreeing('fix');
  const unlucky = references.filter(({ outcome }) => outcome === 'failed-by-chance');
  repeats.addFailures(failuresIn(unlucky, listed));
}

function failuresIn(references: Controls['references'], { failToPass, passToPass }: ListedIds): string[] {
  return references
    .map(({ result }) => statusesOf(result))
    .flatMap((statuses) => [...failToPass, ...passToPass].filter((id) => statuses.get(id) === 'fail'));
}
