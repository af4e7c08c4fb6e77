import { beforeAll, expect, test } from 'vitest';
import type { evaluationJson } from '../../cli/output/evaluation.ts';
import { useFolders } from '../support/folders.ts';
import { feature, LIBRARY, squash } from '../support/library.ts';
import { patchAt, writeRows } from '../support/patches.ts';
import { useDatabase } from '../support/services.ts';
import { ownSharedQueue } from '../support/shared-queue.ts';
import { collectFolders, json, succeed, uniqueName } from '../support/taskmill.ts';

const db = await useDatabase();
const { newFolder, newRepository } = useFolders();
const name = uniqueName('scores');
const library = await newRepository();
const idOf = (number: number) => `example__lib-${number}`;
const fixes = new Map<number, string>();

beforeAll(async () => {
  const start = await library.commit('Start', LIBRARY);
  for (const number of [2, 3, 4]) {
    await squash(library, number);
    fixes.set(number, await patchAt(library, start, feature(`f${number}`)));
  }
  await collectFolders(name, { 'example/lib': library });
});

const evaluate = (...args: string[]) => json<ReturnType<typeof evaluationJson>>(['evaluate', name, ...args]);
const answers = (model: string, ...numbers: number[]) =>
  writeRows(
    newFolder(),
    numbers.map((number) => ({ instance_id: idOf(number), model_name_or_path: model, model_patch: fixes.get(number) })),
  );

test('one answer among three tasks is a third, and a half where the filters select two', async () => {
  const file = await answers('m', 2);
  const third = { tasks: 3, passAt1: expect.closeTo(1 / 3) };
  expect(await evaluate('--predictions', file)).toMatchObject({
    missing: [idOf(4), idOf(3)],
    scores: [
      { language: 'all', ...third },
      { language: 'javascript', ...third },
    ],
  });
  expect(await succeed(['evaluate', name, '--report'])).toMatch(/1 of 3 tasks resolved, 2 unresolved[^]*all +3 +33.3%/);
  const { scores } = await evaluate('--predictions', file, '--id', `${idOf(2)},${idOf(3)}`);
  expect(scores[0]).toMatchObject({ tasks: 2, passAt1: 0.5 });
});

test('each model is scored apart, and a task that one of its files lacks is unresolved in that attempt', async () => {
  const files = [await answers('m', 2, 3), await answers('m', 2), await answers('n', 4)];
  const report = await evaluate('--predictions', ...files);
  expect(report.scores.filter(({ language }) => language === 'all')).toMatchObject([
    { model: 'm', tasks: 3, k: 2, passAt1: 0.5, passAtK: expect.closeTo(2 / 3), allK: expect.closeTo(1 / 3) },
    { model: 'n', tasks: 3, k: 1, passAt1: expect.closeTo(1 / 3) },
  ]);
  expect(await succeed(['evaluate', name, '--report'])).toMatch(/, m: 2 of 3 tasks[^]*, n: 1 of 3 tasks/);

  // An evaluation may have been stored without its absences.
  await db.$executeRaw`
    UPDATE "Evaluation" SET "intake" = "intake" - 'absent'
    WHERE "collectionId" = (SELECT "id" FROM "Collection" WHERE "name" = ${name})`;
  expect((await evaluate('--report')).scores).toEqual(report.scores);
  expect((await evaluate('--report', '1')).scores[0]).toMatchObject({ tasks: 3, passAt1: expect.closeTo(1 / 3) });
});

test('a task that one file lacks is not easy', async () => {
  await succeed(['split', name, 'bench', '--size', '3']);
  const file = await answers('m', 2);
  const files = [file, file, file, await answers('m', 3)];
  expect(await evaluate('--predictions', ...files, '--split', 'bench', '--move-easy')).toHaveProperty('moved', {});
});

test('an unfinished evaluation is scored over the tasks, and under the name, of the command that ends it', async () => {
  await ownSharedQueue();
  const file = await answers('m', 4);
  const left = await evaluate('--predictions', file, '--id', idOf(4), '--detach');
  expect(await evaluate('--predictions', file)).toMatchObject({
    evaluation: left.evaluation,
    byModel: [{ resolved: [idOf(4)], missing: [idOf(3), idOf(2)] }],
  });
  await evaluate('--predictions', file, '--detach');
  expect((await evaluate('--predictions', await answers('n', 4))).byModel).toMatchObject([
    { model: 'n', resolved: [idOf(4)] },
  ]);
});
