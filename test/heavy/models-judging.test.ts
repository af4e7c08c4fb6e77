import { join } from 'node:path';
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';
import { beforeAll, expect, inject, test, vi } from 'vitest';
import type { Calibration } from '../../core/models/calibration.ts';
import { findCandidate } from '../../prisma/store/candidates.ts';
import { requireCollection } from '../../prisma/store/collections.ts';
import { reviewerCalled } from '../../prisma/store/reviewers.ts';
import { submitLabel } from '../../prisma/store/reviews.ts';
import { startDashboard } from '../support/dashboard.ts';
import { useFolders } from '../support/folders.ts';
import { saveHistories } from '../support/histories.ts';
import { LIBRARY, squash, testOf } from '../support/library.ts';
import { configFile, inTurn, useModels, type Heard, type Move } from '../support/model-endpoint.ts';
import { settings, useDatabase } from '../support/services.ts';
import { answersOf } from '../support/synthetic.ts';
import { collectFolders, funnel, json, PATIENTLY, succeed, taskmill, uniqueName } from '../support/taskmill.ts';

const { newFolder, newRepository } = useFolders();
const db = await useDatabase();
const name = uniqueName('judges');
const [NARROW, MEDDLED, DOUBTFUL] = ['example__narrow-2', 'example__meddled-2', 'example__doubtful-2'];

const throwing = (message: string) => `module.exports = (n) => { if (n < 0) throw new RangeError('${message}'); };\n`;
const EXACT = "{ message: 'E_NEG' }";
const DONE = { say: { summary: 'Done.' } };
const ACCEPT = {
  ...{ findings: [], fairness: 'fair', coverage_sufficiency: 'sufficient', decision: 'accept' },
  ...{ model_patch_assessment: 'uncertain', test_patch_scope_assessment: 'test_only' },
};
const REPAIR = {
  ...{ ...ACCEPT, fairness: 'unfair', model_patch_assessment: 'correct', decision: 'repair' },
  findings: [{ claim: 'The statement gives no <b>message</b>.', source: 'test_patch', quote: EXACT }],
  repair_targets: ['test_patch', 'contract_addendum'],
};
const isAbout = ({ prompt }: Heard, word: string) => prompt.includes(`Make ${word}`);
let isStalling = true;

function judge(heard: Heard): Move {
  if (isAbout(heard, 'doubtful')) return { say: { ...ACCEPT, decision: 'manual_review' } };
  return { say: heard.prompt.includes(EXACT) ? REPAIR : ACCEPT };
}

const { model, heard, answered } = await useModels({
  solver(now) {
    if (isStalling && now.step === 2) return { hang: true };
    return inTurn(
      now,
      { run: `pkill -9 sleep; kill -9 1; cat > src/check.js <<'END'\n${throwing('Too low')}END` },
      DONE,
    );
  },
  judge,
  // It claims a wrong fix that the tests pass, and they do not.
  boaster: (now) =>
    isAbout(now, 'doubtful')
      ? inTurn(
          now,
          { run: 'echo "// nothing" >> src/check.js' },
          { say: { ...REPAIR, coverage_sufficiency: 'insufficient', demonstration: 'wrong_fix_passes' } },
          judge(now),
        )
      : judge(now),
  lenient: () => ({ say: ACCEPT }),
  repairer: (now) =>
    isAbout(now, 'meddled')
      ? inTurn(now, { run: 'sed -i s/E_NEG/Low/ src/check.js test/check.test.js' }, DONE)
      : inTurn(
          now,
          { run: `sed -i "s/${EXACT}/RangeError/" test/check.test.js` },
          { say: { summary: '', addendum: 'The error is a RangeError.' } },
        ),
});
const models = { solver: model('solver'), judges: ['judge', 'boaster', 'judge'].map((each) => model(each)) };

interface Shown {
  change: { statement: string; testPatch: string; fixPatch: string };
  audit: {
    outcome: string;
    revision: number;
    revisions: { trial: { grade: { outcome: string } }; refusals: string[] }[];
  };
  runs: { revision: number; state: string; guarded: boolean }[];
}
const show = (id: string) => json<Shown>(['show', name, id]);
let before: Shown;

beforeAll(async () => {
  const folders: Record<string, { folder: string }> = {};
  for (const word of ['narrow', 'meddled', 'doubtful']) {
    const repository = (folders[`example/${word}`] = await newRepository());
    await repository.commit('Start', { ...LIBRARY, 'src/check.js': 'module.exports = () => {};\n' });
    await repository.commit(`Make ${word} refuse negative numbers (#2)\n\nFixes #1`, {
      'src/check.js': throwing('E_NEG'),
      'test/check.test.js': testOf(
        `test('refuses', () => assert.throws(() => require('../src/check')(-1), ${EXACT}));`,
      ),
    });
  }
  await collectFolders(name, folders);
  before = await show(MEDDLED);

  const config = await configFile(newFolder(), { models: { ...models, repairer: model('repairer') } });
  const killed = taskmill(['resume', name, '--config', config]);
  await vi.waitUntil(() => heard.filter(({ step }) => step === 2).length === 3, PATIENTLY);
  killed.kill('SIGKILL');
  await killed;
  isStalling = false;
  await succeed(['resume', name]);
});

test('a worker that is killed mid-loop repeats no finished call, and keeps its edits', async () => {
  // Three tasks, and one revision.
  expect(
    answered('solver')
      .map(({ step }) => step)
      .sort(),
  ).toEqual([1, 1, 1, 1, 2, 2, 2, 2]);
  expect((await show(MEDDLED)).audit.revisions[0]?.trial).toMatchObject({ patch: expect.stringContaining('Too low') });
});

test('an over-narrow test is judged unfair, repaired, run again and accepted, and then another right fix passes', async () => {
  const { change, audit, runs } = await show(NARROW);
  expect(audit).toMatchObject({ outcome: 'accepted', revision: 1 });
  expect(audit.revisions.map(({ trial }) => trial.grade.outcome)).toEqual(['unresolved', 'resolved']);
  expect(runs.filter(({ revision, guarded }) => revision === 1 && !guarded).map(({ state }) => state)).toEqual([
    'test',
    'base',
    'fix',
  ]);
  expect(change.testPatch).toContain('RangeError');
  expect(change.fixPatch).toBe(before.change.fixPatch);
  expect(change.statement).toMatch(/^Make narrow[^]*### Additional contract requirements\n\nThe error is a RangeError/);
});

test('a repair that touches the fix is refused, and leaves the task as it was', async () => {
  const { change, audit } = await show(MEDDLED);
  expect(audit.revisions.map(({ refusals }) => refusals)).toEqual([
    Array(3).fill(expect.stringMatching(/frozen.*src\/check\.js/)),
  ]);
  expect(change).toEqual(before.change);
});

test("a judge's demonstration is run, and refused if it shows nothing", () => {
  expect(answered('boaster').find(({ step }) => step === 3)?.last).toContain('was run, and is unresolved');
});

test('each ending is in the funnel, and the verified subset says that models chose it', async () => {
  const review = { entered: 3, passed: 1, rejected: { 'invalid-repair': 1 }, held: { 'manual-review': 1 } };
  expect((await funnel(name)).review).toMatchObject(review);
  expect(await json(['status', name])).toMatchObject({ collections: [{ state: 'finished', pending: 0 }] });
  const out = join(newFolder(), 'tasks.parquet');
  await succeed(['export', name, '--reviewed', '--format', 'swe-bench', '--out', out]);
  const labels = { judges: ['judge', 'boaster', 'judge'], repairer: 'repairer', outcome: 'accepted', revision: 1n };
  expect(await parquetReadObjects({ file: await asyncBufferFromFile(out) })).toMatchObject([
    { instance_id: NARROW, model_labels: { labelled_by: 'model', review: labels } },
  ]);
});

test('the dashboard queues what the judges could not settle, and shows their words as text', async () => {
  const dashboard = await startDashboard({ TASKMILL_HOME: inject('home') });
  try {
    const { url, headers } = dashboard;
    const page = async (path: string) => (await fetch(`${url}/collections/${name}/${path}`, { headers })).text();
    expect((await page('candidates?step=label')).match(/example__\w+-2/g)).toEqual([DOUBTFUL, DOUBTFUL]);
    expect(await page(`candidates/${NARROW}/models`)).toContain('gives no &lt;b&gt;message');
  } finally {
    await dashboard.stop();
  }
});

test('a retry has the task judged afresh, under the caps that it brings', async () => {
  const config = await configFile(newFolder(), { agents: { maxRepairs: 0, maxSteps: 1 } });
  await succeed(['retry', name, '--reason', 'invalid-repair', '--config', config]);
  expect((await funnel(name)).review?.rejected).toEqual({ 'max-repair-cycles': 1 });
  // The solver was stopped after its edit, which counts.
  expect(answered('solver').at(-1)?.step).toBe(1);
  expect((await show(MEDDLED)).audit.revisions).toMatchObject([
    { trial: { patch: expect.stringContaining('Too low'), note: expect.stringMatching(/^model-limit/) } },
  ]);
});

test('the solver is scored directly, and what it always resolves moves to the companion split', async () => {
  await succeed(['split', name, 'bench', '--size', '2']);
  const solve = ['evaluate', name, '--solve', '--split', 'bench', '--id', `${NARROW},${DOUBTFUL}`, '--move-easy'];
  const config = await configFile(newFolder(), { agents: { maxSteps: 2 } });
  expect(await json([...solve, '--config', config])).toMatchObject({
    ...{ resolved: [NARROW], unresolved: [DOUBTFUL], moved: { 'bench-easy': 1 }, models: { calls: 12 } },
  });
  const easy = await succeed(['export', name, '--split', 'bench-easy', '--format', 'swe-bench', '--out', '-']);
  expect(JSON.parse(easy)).toMatchObject({ instance_id: NARROW, model_labels: { easy_for: 'solver' } });
});

async function keepByPeople(collection: string, id: string): Promise<void> {
  const candidate = await findCandidate(db, (await requireCollection(db, collection)).id, id);
  for (const who of ['scripted-a', 'scripted-b']) {
    const assignment = {
      candidateId: candidate!.id,
      reviewerId: (await reviewerCalled(db, who)).id,
      role: 'label' as const,
    };
    expect(await submitLabel(db, assignment, answersOf({}), 0)).toEqual({});
  }
}

test("people have the last word, and the judges' precision and recall are counted against them", async () => {
  await succeed(['review', name, '--send']);
  for (const id of [NARROW, MEDDLED]) await keepByPeople(name, id);
  expect((await funnel(name)).review).toMatchObject({ passed: 2, rejected: {} });
  const { calibration } = await json<{ calibration: Calibration }>(['review', name]);
  expect(calibration).toMatchObject([{ tasks: 2, precision: 1, recall: 0.5 }]);
});

test('a calibration reads what people have reviewed, and leaves the collection without models', async () => {
  const [other, repository] = [uniqueName('calibrated'), await newRepository()];
  await repository.commit('Start', LIBRARY);
  await squash(repository, 2);
  await collectFolders(other, { 'example/lib': repository });
  await succeed(['review', other, '--send']);
  await keepByPeople(other, 'example__lib-2');
  const config = await configFile(newFolder(), { models: { solver: model('solver'), judges: model('lenient') } });
  expect(await json(['review', other, '--calibrate', '--config', config])).toMatchObject({
    calibration: [{ tasks: 1, precision: 1, recall: 1 }],
  });
  const calibrated = await requireCollection(db, other);
  expect(calibrated.settings.config.models).toEqual({});

  const release = process.env.TASKMILL_SAVE_HISTORIES;
  for (const { id } of release ? [calibrated, await requireCollection(db, name)] : [])
    await saveHistories(settings, id, `${release!}-models`);
});
