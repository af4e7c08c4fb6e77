// How long each page takes to answer: `npm run bench:dashboard -- 100000`.
import assert from 'node:assert/strict';
import { ensurePostgres } from '../../infra/services/index.ts';
import { openDatabase, type Database } from '../../prisma/store/database.ts';
import { reviewerCalled } from '../../prisma/store/reviewers.ts';
import { sendToReview, submitLabel } from '../../prisma/store/reviews.ts';
import { findTasks } from '../../prisma/store/tasks.ts';
import { startDashboard } from '../support/dashboard.ts';
import { addResults, answersOf, suiteOf, syntheticCollection } from '../support/synthetic.ts';
import { inNewHome } from './measure.ts';

const candidates = Number(process.argv[2] ?? 100_000);
const [REPOS, TESTS, LABELLED] = [1000, 50_000, 2500];
const TASK = '/candidates/acme__r0-2';
const PAGES = [
  ...['', '?language=go', '?repo=acme/r7', '/report?format=html&by=repo', '/repositories'],
  ...[
    '/candidates',
    `/candidates?page=${candidates / 50}`,
    '/candidates?search=r99-1',
    '/candidates?search=mend+thing+7',
    '/candidates?language=go&reason=no-linked-issue',
  ],
  ...['/candidates?stage=review&outcome=pending&split=rest', '/review', '/review/label/acme__r0-2'],
  ...[
    '',
    '/patches',
    '/dockerfile',
    '/tests',
    '/tests?page=200',
    '/tests?search=number+7',
    '/logs',
    '/history',
    '/review',
  ].map((tab) => TASK + tab),
];

async function fill(db: Database): Promise<void> {
  const { id } = await syntheticCollection(db, 'large', { repos: REPOS, each: candidates / REPOS });
  const tasks = await findTasks(db, id);
  await addResults(db, [tasks.find((task) => TASK.endsWith(task.id))!.candidateId], suiteOf(TESTS));
  await sendToReview(db, id, tasks, 10);
  const reviewers = await Promise.all(['a', 'b', 'c', 'd', 'e'].map((name) => reviewerCalled(db, name)));
  for (const [i, { candidateId }] of tasks.slice(-LABELLED).entries()) {
    for (const turn of [i, i + 1]) {
      const answers = answersOf({ clarity: String(i % 4), fairness: String((turn % 7) % 4), time: String(i % 3) });
      await submitLabel(db, { candidateId, reviewerId: reviewers[turn % 5]!.id, role: 'label' }, answers, 0);
    }
  }
  // As PostgreSQL does by itself soon after so many writes.
  await db.$executeRaw`VACUUM ANALYZE`;
}

await inNewHome(async (settings) => {
  const db = openDatabase(await ensurePostgres(settings, () => undefined));
  await fill(db).finally(() => db.$disconnect());
  const dashboard = await startDashboard({ TASKMILL_HOME: settings.home, DATABASE_URL: '', TEMPORAL_ADDRESS: '' });
  try {
    for (const path of ['/', ...PAGES.map((page) => `/collections/large${page}`)]) {
      const times = [];
      for (let visit = 0; visit < 5; visit++) {
        const started = performance.now();
        const response = await fetch(dashboard.url + path, {
          headers: { ...dashboard.headers, cookie: 'taskmill-reviewer=a' },
          redirect: 'error',
        });
        assert.equal(response.status, 200, await response.text());
        times.push(Math.round(performance.now() - started));
      }
      console.log(JSON.stringify({ path, firstMs: times[0], medianMs: times.sort((a, b) => a - b)[2] }));
    }
  } finally {
    await dashboard.stop();
  }
});
