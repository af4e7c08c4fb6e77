import { beforeAll, expect, test } from 'vitest';
import type { evaluationJson } from '../../cli/output/evaluation.ts';
import { findCandidate } from '../../prisma/store/candidates.ts';
import { requireCollection } from '../../prisma/store/collections.ts';
import { reviewerCalled } from '../../prisma/store/reviewers.ts';
import { submitLabel } from '../../prisma/store/reviews.ts';
import { useFolders } from '../support/folders.ts';
import { feature, LIBRARY, squash, testOf } from '../support/library.ts';
import { configFile, useModels } from '../support/model-endpoint.ts';
import { useDatabase } from '../support/services.ts';
import { ownSharedQueue } from '../support/shared-queue.ts';
import { answersOf } from '../support/synthetic.ts';
import {
  collectFolders,
  exported,
  funnel,
  json,
  list,
  details,
  succeed,
  taskmill,
  uniqueName,
} from '../support/taskmill.ts';

const db = await useDatabase();
const { newFolder, newRepository } = useFolders();
const library = await newRepository();
const ID = 'example__lib-2';
const GUARD = 'test/guard.test.js > guards';
const withGuard = { recipes: [{ repo: 'example/lib', env: { GUARD: '1' } }] };

const ADDENDUM = 'It exports its own name.';
const ACCEPT = {
  ...{ findings: [], fairness: 'fair', coverage_sufficiency: 'sufficient', decision: 'accept' },
  ...{ model_patch_assessment: 'uncertain', test_patch_scope_assessment: 'test_only' },
};
const REPAIR = {
  ...{ ...ACCEPT, fairness: 'unfair', decision: 'repair', repair_targets: ['contract_addendum'] },
  findings: [{ claim: 'The statement gives no value.', source: 'test_patch', quote: "'f2'" }],
};
const { model, answered } = await useModels({
  solver: () => ({ say: { summary: 'Done.' } }),
  judge: ({ prompt }) => ({ say: prompt.includes(ADDENDUM) ? ACCEPT : REPAIR }),
  repairer: () => ({ say: { summary: '', addendum: ADDENDUM } }),
});

beforeAll(async () => {
  const guard = testOf("test('guards', { skip: !process.env.GUARD }, () => {});");
  await library.commit('Start', { ...LIBRARY, 'test/guard.test.js': guard });
  await squash(library, 2, feature('f2'));
});

async function mend(name: string, config: object): Promise<void> {
  await succeed(['retry', name, '--id', ID, '--config', await configFile(newFolder(), config)]);
}

test('an accepted task is built and validated again, and keeps its split, labels and evaluations', async () => {
  const name = uniqueName('mending');
  const evaluate = (...args: string[]) => json<ReturnType<typeof evaluationJson>>(['evaluate', name, ...args]);
  await collectFolders(name, { 'example/lib': library });
  expect((await list(name))[0]?.passToPass).not.toContain(GUARD);
  await succeed(['split', name, 'bench', '--size', '1']);
  await succeed(['review', name, '--send']);
  const candidate = await findCandidate(db, (await requireCollection(db, name)).id, ID);
  for (const who of ['scripted-a', 'scripted-b']) {
    const assignment = {
      candidateId: candidate!.id,
      reviewerId: (await reviewerCalled(db, who)).id,
      role: 'label' as const,
    };
    await submitLabel(db, assignment, answersOf(), 0);
  }
  const easy = ['--split', 'bench', '--move-easy'];
  expect(await evaluate('--predictions', 'gold', 'gold', 'gold', ...easy)).toMatchObject({
    moved: { 'bench-easy': 1 },
  });
  await ownSharedQueue();
  await evaluate('--predictions', 'gold', '--detach');

  await mend(name, withGuard);
  expect(await list(name)).toMatchObject([
    { outcome: 'accepted', passToPass: expect.arrayContaining([GUARD]), review: { outcome: 'accepted' } },
  ]);
  expect((await details(name, ID)).builds.map(({ attempt }) => attempt)).toEqual([1, 2]);
  expect((await funnel(name)).review).toMatchObject({ entered: 1, passed: 1 });

  expect(await evaluate('--report', '1', ...easy)).toMatchObject({ resolved: [ID], outdated: [ID] });
  const unfinished = await taskmill(['evaluate', name, '--report', '2']);
  expect(unfinished.stdout).toMatch(/errored +task-changed[^]*1 task reopened/);
  const again = await evaluate('--predictions', 'gold', '--split', 'bench', '--reviewed');
  expect(again).toMatchObject({ evaluation: 3, resolved: [ID], outdated: [] });
});

test('a repaired task is judged again once it is accepted, and keeps its repair', async () => {
  const name = uniqueName('mending');
  const models = { solver: model('solver'), judges: model('judge'), repairer: model('repairer') };
  await collectFolders(name, { 'example/lib': library }, '--config', await configFile(newFolder(), { models }));
  const { change } = await details(name, ID);
  expect(change.statement).toContain(ADDENDUM);
  const judged = answered('judge').length;

  await mend(name, { recipes: [{ repo: 'example/lib', from: 'abcdef0' }] });
  expect(await list(name)).toMatchObject([{ outcome: 'rejected', cause: 'invalid-override', review: null }]);
  expect(await json(['status', name])).toMatchObject({ collections: [{ state: 'finished', pending: 0 }] });
  expect(answered('judge')).toHaveLength(judged);

  await mend(name, withGuard);
  expect(answered('judge')).toHaveLength(judged + 3);
  expect((await details(name, ID)).change).toEqual(change);
  expect(await exported(name, 'swe-bench')).toMatchObject([
    {
      PASS_TO_PASS: expect.arrayContaining([GUARD]),
      model_labels: { review: { outcome: 'accepted', repairer: 'repairer' } },
    },
  ]);
});
