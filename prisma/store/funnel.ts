import { buildFunnel, groupBuildFailures, type BuildFailure, type FunnelStage, type Tally } from '../../core/funnel.ts';
import { isAfter, STAGES } from '../../core/vocabulary.ts';
import { Prisma } from '../generated/client.ts';
import type { Database } from './database.ts';

const GROUPS = { repo: Prisma.sql`r."name"`, language: Prisma.sql`coalesce(r."language", 'unknown')` };
export type Grouping = keyof typeof GROUPS;

/** One statement, so that it sees one moment of a running collection. Without groups, it reads only an index. */
function tally(db: Database, collectionId: string, grouping?: Grouping) {
  const group = grouping ? GROUPS[grouping] : Prisma.sql`''::text`;
  const join = grouping ? Prisma.sql`JOIN "Repository" r ON r."id" = c."repositoryId"` : Prisma.empty;
  return db.$queryRaw<(Tally & { group: string })[]>`
    SELECT ${group} AS "group", 'screen' AS "stage", r."outcome", r."reason", count(*)::int AS "count"
    FROM "Repository" r WHERE r."collectionId" = ${collectionId}::uuid GROUP BY 1, 3, 4
    UNION ALL
    SELECT ${group}, c."stage", c."outcome", c."reason", count(*)::int
    FROM "Candidate" c ${join} WHERE c."collectionId" = ${collectionId}::uuid GROUP BY 1, 2, 3, 4
    ORDER BY 1`;
}

export async function getFunnel(db: Database, collectionId: string): Promise<FunnelStage[]> {
  return buildFunnel(await tally(db, collectionId));
}

export async function getFunnelsBy(db: Database, collectionId: string, grouping: Grouping) {
  const groups = new Map<string, Tally[]>();
  for (const row of await tally(db, collectionId, grouping)) {
    groups.set(row.group, [...(groups.get(row.group) ?? []), row]);
  }
  return [...groups].map(([name, tallies]) => ({ name, stages: buildFunnel(tallies) }));
}

export async function getBuildFailures(db: Database, collectionId: string): Promise<BuildFailure[]> {
  return groupBuildFailures(
    await db.$queryRaw<{ cause: string; repo: string; count: number }[]>`
      SELECT c."cause", r."name" AS "repo", count(*)::int AS "count"
      FROM "Candidate" c JOIN "Repository" r ON r."id" = c."repositoryId"
      WHERE c."collectionId" = ${collectionId}::uuid AND c."stage" = 'environment' AND c."outcome" = 'rejected'
        AND c."cause" IS NOT NULL
      GROUP BY 1, 2`,
  );
}

/** What a running collection is waiting for. It is quick to ask. */
export async function getWaits(db: Database, collectionId: string, now: Date) {
  const { waitingUntil, searches } = await db.collection.findUniqueOrThrow({
    where: { id: collectionId },
    include: { searches: true },
  });
  return {
    /** Until when GitHub's rate limit is being waited out. */
    waitingUntil: waitingUntil && waitingUntil > now ? waitingUntil : null,
    searching: searches.some(({ done }) => !done),
    searchErrors: searches.flatMap(({ language, error }) =>
      error ? [`The search for ${language} failed: ${error}`] : [],
    ),
  };
}

/** Candidates that finished their container work in the past hour, and when the first of them was begun. */
export async function getRecentWork(db: Database, collectionId: string, now: Date) {
  const hourAgo = new Date(now.getTime() - 3_600_000);
  const stage = { in: STAGES.filter((name) => isAfter(name, 'harvest')) };
  const recently = { collectionId, stage, updatedAt: { gte: hourAgo }, builds: { some: {} } };
  const first = await db.build.findFirst({
    where: { candidate: { collectionId }, createdAt: { gte: hourAgo } },
    select: { createdAt: true, durationMs: true },
    orderBy: { createdAt: 'asc' },
  });
  return {
    finished: await db.candidate.count({ where: { ...recently, outcome: { not: 'pending' } } }),
    accepted: await db.candidate.count({ where: { ...recently, outcome: 'accepted' } }),
    since: first && new Date(first.createdAt.getTime() - first.durationMs),
  };
}
