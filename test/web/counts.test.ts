import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, expect, inject, test } from 'vitest';
import { endingsOf, type FunnelReport, type FunnelStage } from '../../core/domain/collections/funnel.ts';
import { reviewerCalled } from '../../prisma/store/reviewers.ts';
import { sendToReview, submitLabel } from '../../prisma/store/reviews.ts';
import { findTasks } from '../../prisma/store/tasks.ts';
import { startDashboard } from '../support/dashboard.ts';
import { useFolders } from '../support/folders.ts';
import { useDatabase } from '../support/services.ts';
import { answersOf, syntheticCollection } from '../support/synthetic.ts';
import { json, succeed, uniqueName } from '../support/taskmill.ts';

const db = await useDatabase();
const { newFolder } = useFolders();
const { id, name } = await syntheticCollection(db, uniqueName('counts'), { repos: 4, each: 70 });
const tasks = (await findTasks(db, id)).slice(0, 9);
await sendToReview(db, id, tasks, 50);
for (const [i, { candidateId }] of tasks.slice(0, 5).entries()) {
  for (const who of ['first', 'second']) {
    const assignment = { candidateId, reviewerId: (await reviewerCalled(db, who)).id, role: 'label' as const };
    await submitLabel(db, assignment, answersOf({ fairness: i < 2 || (i === 2 && who === 'first') ? '0' : '3' }), 0);
  }
}
const dashboard = await startDashboard({ TASKMILL_HOME: inject('home') });
afterAll(() => dashboard.stop());

const get = async (path: string) => (await fetch(dashboard.url + path, { headers: dashboard.headers })).text();
const toNumber = (text = '') => Number(text.replaceAll(',', ''));

function figuresIn(html: string) {
  return [...html.matchAll(/class="count[^>]*?(?: href="([^"]*)")?(?: data-figure="([^"]*)")?>([\d,]+)</g)].map(
    ([, href = '', figure = '', value]) => ({ href: href.replaceAll('&amp;', '&'), figure, value: toNumber(value) }),
  );
}

const shownIn = (html: string) => Object.fromEntries(figuresIn(html).map(({ figure, value }) => [figure, value]));

function figuresOf(stages: FunnelStage[]): Record<string, number> {
  const all = stages.flatMap((own) =>
    [{ outcome: 'entered', reason: '', count: own.entered }, ...endingsOf(own)].map(
      ({ outcome, reason, count }) => [`${own.stage} ${outcome} ${reason}`.trim(), count] as const,
    ),
  );
  return Object.fromEntries(all);
}

test.each(['repo', 'language'] as const)("the pages' counts equal funnel --json --by %s", async (by) => {
  const { stages, buildFailures, groups = [] } = await json<FunnelReport>(['funnel', name, '--by', by]);
  expect(stages.at(-1)).toMatchObject({
    stage: 'review',
    entered: 9,
    passed: 2,
    pending: 5,
    rejected: { 'unfair-tests': 2 },
  });
  const whole = shownIn(await get(`/collections/${name}`));
  expect(whole).toMatchObject(figuresOf(stages));
  expect(buildFailures.map(({ cause }) => whole[`cause ${cause}`])).toEqual([15, 10]);
  expect(groups).toHaveLength(by === 'repo' ? 6 : 3);
  for (const group of groups) {
    expect(whole[`${group.name}: filter passed`]).toBe(group.stages[4]?.passed);
    expect(shownIn(await get(`/collections/${name}?${by}=${encodeURIComponent(group.name)}`))).toMatchObject(
      figuresOf(group.stages),
    );
  }
});

test.each(['', '?language=unknown', '?repo=acme/r1', '/review'])(
  'every figure of the page at "%s" leads to that many',
  async (path) => {
    const figures = figuresIn(await get(`/collections/${name}${path}`));
    expect(figures.length).toBeGreaterThan(5);
    for (const { href, value } of figures)
      expect(toNumber(/<h1>([\d,]+) /.exec(await get(href))?.[1]), href).toBe(value);
  },
);

test('a list is searched for plain text, and its pages hold each candidate once', async () => {
  const idsAt = async (query: string) =>
    [...(await get(`/collections/${name}/candidates?${query}`)).matchAll(/data-row[^>]*>([^<]+)/g)].map(
      ([, each]) => each,
    );
  const pages = await Promise.all([1, 2, 3, 4, 5, 6, 7].map((page) => idsAt(`page=${page}`)));
  expect([pages.flat().length, new Set(pages.flat()).size]).toEqual([280, 280]);
  expect(await idsAt('search=ACME__R2-7&stage=&outcome=')).toEqual(['acme__r2-70', 'acme__r2-7']);
  expect(await idsAt('search=%25')).toEqual([]);
});

test('the HTML report has the same counts, and needs nothing beside it', async () => {
  const out = join(newFolder(), 'Funnel.HTML');
  await succeed(['funnel', name, '--by', 'language', '--out', out]);
  const html = await readFile(out, 'utf8');
  expect(shownIn(html)).toMatchObject(figuresOf((await json<FunnelReport>(['funnel', name])).stages));
  expect(html).not.toMatch(/<script|\b(?:src|href)=|url\(|@import/);
  expect(await get(`/collections/${name}/report?format=csv`)).toBe(
    `${await succeed(['funnel', name, '--format', 'csv'])}\n`,
  );
  await expect(succeed(['funnel', name, '--out', 'funnel.pdf'])).rejects.toThrow(/^End --out in \.csv/);
});
