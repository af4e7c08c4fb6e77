import { expect, test } from 'vitest';
import type { Role } from '../../core/domain/review/label-state.ts';
import type { Answers } from '../../core/domain/review/questionnaire.ts';
import { getDraft, saveEdit } from '../../prisma/store/drafts.ts';
import { getFunnel } from '../../prisma/store/funnel.ts';
import { claimNext, countOpenTo, getReviewProgress } from '../../prisma/store/review-queue.ts';
import { reviewerCalled } from '../../prisma/store/reviewers.ts';
import { findReview, submitLabel } from '../../prisma/store/reviews.ts';
import { saveSplit } from '../../prisma/store/splits.ts';
import { findTasks } from '../../prisma/store/tasks.ts';
import { useDatabase } from '../support/services.ts';
import { answersOf, syntheticCollection } from '../support/synthetic.ts';
import { json, list, succeed, uniqueName } from '../support/taskmill.ts';

const db = await useDatabase();
const idOf = async (name: string) => (await reviewerCalled(db, name)).id;
const [ann, bob, cat] = [await idOf('first'), await idOf('second'), await idOf('third')];

/** Three tasks of one repository. */
async function inReview(checkPercent: number) {
  const { id: collectionId, name } = await syntheticCollection(db, uniqueName('review'), { repos: 1, each: 3 });
  await succeed(['review', name, '--send', '--check-percent', String(checkPercent)]);
  const tasks = (await findTasks(db, collectionId)).toReversed();
  const assignment = (task: number, reviewerId: number, role: Role = 'label') => ({
    candidateId: tasks[task - 1]!.candidateId,
    reviewerId,
    role,
  });
  return {
    ...{ name, assignment, scope: { collectionId } },
    next: async (reviewerId: number, role: Role = 'label', skipped?: number) =>
      (await claimNext(db, { collectionId }, reviewerId, role, skipped))?.at(-1),
    give: (task: number, reviewerId: number, role: Role, scores?: Answers, seen = 0) =>
      submitLabel(db, assignment(task, reviewerId, role), answersOf(scores), seen),
  };
}

test('the queue pairs reviewers up, passes over a task that two have open, and comes back to a draft', async () => {
  const { next, assignment, give } = await inReview(0);
  expect([await next(ann), await next(bob), await next(cat)]).toEqual(['1', '1', '2']);
  await give(1, ann, 'label');
  expect(await next(ann)).toBe('2');

  await saveEdit(db, assignment(2, ann), { answers: { summary: 'Half a \0thought' }, version: '', tab: '' });
  expect(await next(ann, 'label', assignment(2, ann).candidateId)).toBe('3');
  expect(await next(ann)).toBe('2');
  expect((await getDraft(db, assignment(2, ann))).answers).toEqual({ summary: 'Half a \uFFFDthought' });
});

test('of three labels at once two count, and the third keeps its draft', async () => {
  const { assignment, give } = await inReview(0);
  const all = [ann, bob, cat];
  for (const reviewerId of all)
    await saveEdit(db, assignment(1, reviewerId), { answers: answersOf(), version: '', tab: '' });
  const results = await Promise.all(all.map((reviewerId) => give(1, reviewerId, 'label')));

  expect(results.flatMap(({ refusal }) => refusal ?? [])).toEqual(['Two others have labelled this task.']);
  const drafts = await Promise.all(all.map((reviewerId) => getDraft(db, assignment(1, reviewerId))));
  expect(drafts.map(({ answers }) => answers)).toEqual(results.map(({ refusal }) => (refusal ? answersOf() : {})));
});

test('a check that disputes an outcome reopens it, and a settlement must have seen that', async () => {
  const { name, scope, assignment, give, next } = await inReview(100);
  await give(1, ann, 'label');
  expect(await json(['show', name, 'acme__r0-1'])).toMatchObject({ review: { step: 'label', labels: [] } });
  await give(1, bob, 'label');
  expect((await getFunnel(db, scope.collectionId)).at(-1)).toMatchObject({
    stage: 'review',
    entered: 3,
    passed: 1,
    pending: 2,
  });
  expect([await next(ann, 'check'), await next(cat, 'check')]).toEqual([undefined, '1']);

  await give(1, cat, 'check', { clarity: '1' });
  expect(await countOpenTo(db, scope, ann)).toEqual({ label: 2, settle: 1, check: 0 });
  expect(await give(1, ann, 'settle', {}, 2)).toEqual({ refusal: expect.stringMatching(/^Another label has come/) });
  await give(1, ann, 'settle', { clarity: '1' }, 3);

  expect(await findReview(db, assignment(1, ann).candidateId)).toMatchObject({
    step: 'done',
    reason: 'unclear-statement',
  });
  expect(await getReviewProgress(db, scope)).toMatchObject({ kept: 0, dropped: 1, checks: { done: 1, confirmed: 0 } });
  expect(await list(name, '--reason', 'unclear-statement')).toMatchObject([
    { number: 1, outcome: 'accepted', review: { outcome: 'rejected', difficulty: 'easy' } },
  ]);
});

test('one split is sent and counted alone, and sending again changes nothing', async () => {
  const { id, name } = await syntheticCollection(db, uniqueName('review'), { repos: 2, each: 2 });
  const own = await findTasks(db, id, { repo: ['acme/r1'] });
  await saveSplit(db, id, { name: 'bench', seed: 0, size: 1 }, [own[0]!.candidateId]);
  await succeed(['review', name, '--send', '--split', 'bench']);
  const sent = async (split: string) => (await getReviewProgress(db, { collectionId: id, split })).sent;
  expect([await sent('bench'), await sent('rest'), await sent('all')]).toEqual([1, 0, 1]);

  await succeed(['review', name, '--send']);
  expect([await sent('bench'), await sent('rest'), await sent('all')]).toEqual([1, 2, 4]);
});
