import { z } from 'zod';
import { LinkedIssue } from '../../core/pull-request.ts';
import type { Database } from './database.ts';
import { candidatesWhere, repositoriesWhere, type Selectors } from './selectors.ts';

/** A row of `list`. A repository has one too, with no number. */
export interface ListRow {
  id: string;
  repo: string;
  number: number | null;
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
}

const PAGE_SIZE = 200;

function emptyRow() {
  const lists = { issues: [], testFiles: [], fixFiles: [], failToPass: [], passToPass: [], flaky: [], flags: [] };
  return { ...lists, baseCommit: null, signal: null, image: null };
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
      for (const { publicId, number, stage, outcome, reason, cause, detail, change, verdict, environment } of page) {
        yield {
          ...{ id: publicId, repo: name, number, stage, outcome, reason, cause, detail },
          ...emptyRow(),
          ...change,
          ...verdict,
          issues: z
            .array(LinkedIssue)
            .parse(change?.issues ?? [])
            .map((issue) => issue.number),
          flags: [...(change?.flags ?? []), ...(environment?.flags ?? [])],
          image: environment?.image ?? null,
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
        verdict: { select: { failToPass: true, passToPass: true, flaky: true, signal: true } },
        environment: { select: { image: true, flags: true } },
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
    ...{ id: name, repo: name, number: null, stage: 'screen', outcome, reason, cause: null, detail },
    ...emptyRow(),
  }));
}
