import { z } from 'zod';
import { LinkedIssue, PullRequest } from '../../core/domain/changes/pull-request.ts';
import type { Step } from '../../core/domain/review/label-state.ts';
import { difficultyOf, Scores } from '../../core/domain/review/questionnaire.ts';
import { flagsOfGuards, guardsOf } from '../../core/grading/guards.ts';
import type * as rows from '../generated/client.ts';
import type { Database } from './database.ts';
import { listInProgress } from './live-logs.ts';
import { candidatesWhere, repositoriesWhere, type Selectors } from './selectors.ts';

/** A row of `list`. A repository has one too, with no number. */
export interface ListRow {
  id: string;
  repo: string;
  number: number | null;
  origin: string | null;
  stage: string;
  outcome: string;
  reason: string | null;
  cause: string | null;
  detail: string | null;
  issues: number[];
  baseCommit: string | null;
  testFiles: string[];
  fixFiles: string[];
  failToPass: string[];
  passToPass: string[];
  flaky: string[];
  signal: string | null;
  flags: string[];
  image: string | null;
  /** Null unless it was sent to review. */
  review: ReviewSummary | null;
}

export type ReviewSummary = NonNullable<ReturnType<typeof summaryOfReview>>;

/** A task that has been excluded since keeps its review, which no longer counts. */
function summaryOfReview(candidateOutcome: string, review: rows.Review | null) {
  if (!review || candidateOutcome !== 'accepted') return null;
  const { step, outcome, reason } = review;
  const scores = Scores.nullable().parse(review.scores);
  return { step, outcome, reason, scores, difficulty: scores && difficultyOf(scores) };
}

const PAGE_SIZE = 200;

function emptyRow() {
  const lists = { issues: [], testFiles: [], fixFiles: [], failToPass: [], passToPass: [], flaky: [], flags: [] };
  return { ...lists, baseCommit: null, signal: null, image: null, review: null };
}

export async function* listCandidates(db: Database, collectionId: string, selectors: Selectors) {
  const repositories = await db.repository.findMany({
    where: { collectionId, candidates: { some: candidatesWhere(collectionId, selectors) } },
    select: { id: true, name: true },
    orderBy: { key: 'asc' },
  });
  for (const { id: repositoryId, name } of repositories) {
    for (let after: number | undefined = 0; after !== undefined;) {
      const page: Awaited<ReturnType<typeof readPage>> = await readPage(repositoryId, after);
      for (const { publicId, number, origin, stage, outcome, reason, cause, detail, ...parts } of page) {
        const { change, verdict, environment, review } = parts;
        const { guards, ...lists } = verdict ?? { guards: null };
        yield {
          id: publicId,
          repo: name,
          number,
          origin,
          stage,
          outcome,
          reason,
          cause,
          detail,
          ...emptyRow(),
          ...change,
          ...lists,
          issues: z
            .array(LinkedIssue)
            .parse(change?.issues ?? [])
            .map((issue) => issue.number),
          flags: [...(change?.flags ?? []), ...(environment?.flags ?? []), ...flagsOfGuards(guardsOf({ guards }))],
          image: environment?.image ?? null,
          review: summaryOfReview(outcome, review),
        } satisfies ListRow;
      }
      after = page[PAGE_SIZE - 1]?.number;
    }
  }

  function readPage(repositoryId: number, after: number) {
    return db.candidate.findMany({
      where: { ...candidatesWhere(collectionId, selectors), repositoryId, number: { gt: after } },
      omit: { pull: true },
      include: {
        change: { select: { issues: true, baseCommit: true, testFiles: true, fixFiles: true, flags: true } },
        verdict: { select: { failToPass: true, passToPass: true, flaky: true, signal: true, guards: true } },
        environment: { select: { image: true, flags: true } },
        review: true,
      },
      orderBy: { number: 'asc' },
      take: PAGE_SIZE,
    });
  }
}

export async function listRepositories(db: Database, collectionId: string, selectors: Selectors): Promise<ListRow[]> {
  const found = await db.repository.findMany({
    where: repositoriesWhere(collectionId, selectors),
    orderBy: { key: 'asc' },
  });
  return found.map(({ name, outcome, reason, detail }) => ({
    id: name,
    repo: name,
    number: null,
    origin: null,
    stage: 'screen',
    outcome,
    reason,
    cause: null,
    detail,
    ...emptyRow(),
  }));
}

export interface Slice {
  skip: number;
  take: number;
}

/** One page of what `listCandidates` gives, without the lists of tests. */
export async function sliceCandidates(db: Database, collectionId: string, selectors: Selectors, slice: Slice) {
  const steps = new Map((await listInProgress(db, collectionId)).map(({ id, title }) => [id, title]));
  const whose = { select: { reviewerId: true } };
  const where = candidatesWhere(collectionId, selectors);
  const orderBy = [{ repositoryId: 'asc' as const }, { number: 'desc' as const }];
  // Ids first, as sorting whole rows is slow far into a large collection.
  const ids = await db.candidate.findMany({ where, orderBy, ...slice, select: { id: true } });
  const found = await db.candidate.findMany({
    where: { id: { in: ids.map(({ id }) => id) } },
    orderBy,
    include: { review: { include: { labels: whose, views: whose } } },
  });
  return {
    total: await db.candidate.count({ where }),
    rows: found.map(({ publicId, pull, stage, outcome, reason, cause, detail, review }) => ({
      id: publicId,
      title: PullRequest.parse(pull).title,
      stage,
      outcome,
      reason,
      cause,
      detail: steps.get(publicId) ?? detail,
      review: summaryOfReview(outcome, review),
      participation: review && {
        step: review.step as Step,
        labels: review.labels,
        viewers: review.views.map(({ reviewerId }) => reviewerId),
      },
    })),
  };
}

export async function sliceRepositories(db: Database, collectionId: string, selectors: Selectors, slice: Slice) {
  const where = repositoriesWhere(collectionId, selectors);
  const select = { name: true, language: true, outcome: true, reason: true, detail: true };
  return {
    total: await db.repository.count({ where }),
    rows: await db.repository.findMany({ where, select, orderBy: { key: 'asc' }, ...slice }),
  };
}

/** The first of these repositories or languages that the collection does not have, in words. */
export async function findUnknownPart(db: Database, collectionId: string, { repo = [], language = [] }: Selectors) {
  const wanted = [
    ...repo.map((name) => ({ part: `repository "${name}"`, selectors: { repo: [name] } })),
    ...language.map((name) => ({ part: `repository in the language "${name}"`, selectors: { language: [name] } })),
  ];
  for (const { part, selectors } of wanted) {
    if ((await db.repository.count({ where: repositoriesWhere(collectionId, selectors), take: 1 })) === 0) return part;
  }
  return undefined;
}
