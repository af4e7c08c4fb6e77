import { buildFunnel, groupBuildFailures, type BuildFailure, type FunnelStage, type Tally } from '../../core/funnel.ts';
import { Prisma } from '../generated/client.ts';
import type { Database } from './database.ts';

const GROUPS = { repo: Prisma.sql`r."name"`, language: Prisma.sql`coalesce(r."language", 'unknown')` };
export type Grouping = keyof typeof GROUPS;

/** One statement, so that it sees one moment of a running collection. */
function tally(db: Database, collectionId: string, group: Prisma.Sql) {
  return db.$queryRaw<(Tally & { group: string })[]>`
    SELECT ${group} AS "group", 'screen' AS "stage", r."outcome", r."reason", count(*)::int AS "count"
    FROM "Repository" r WHERE r."collectionId" = ${collectionId}::uuid GROUP BY 1, 3, 4
    UNION ALL
    SELECT ${group}, c."stage", c."outcome", c."reason", count(*)::int
    FROM "Candidate" c JOIN "Repository" r ON r."id" = c."repositoryId"
    WHERE c."collectionId" = ${collectionId}::uuid GROUP BY 1, 2, 3, 4
    ORDER BY 1`;
}

export async function getFunnel(db: Database, collectionId: string): Promise<FunnelStage[]> {
  return buildFunnel(await tally(db, collectionId, Prisma.sql`''::text`));
}

export async function getFunnelsBy(db: Database, collectionId: string, grouping: Grouping) {
  const groups = new Map<string, Tally[]>();
  for (const row of await tally(db, collectionId, GROUPS[grouping])) {
    groups.set(row.group, [...(groups.get(row.group) ?? []), row]);
  }
  return [...groups].map(([name, tallies]) => ({ name, stages: buildFunnel(tallies) }));
}

export async function getBuildFailures(db: Database, collectionId: string): Promise<BuildFailure[]> {
  return groupBuildFailures(
    await db.$queryRaw<{ cause: string; repo: string; count: number }[]>`
      SELECT c."cause", r."name" AS "repo", count(*)::int AS "count"
      FROM "Candidate" c JOIN "Repository" r ON r."id" = c."repositoryId"
      WHERE c."collectionId" = ${collectionId}::uuid AND c."outcome" = 'rejected' AND c."cause" IS NOT NULL
      GROUP BY 1, 2`,
  );
}

export interface Activity {
  /** Until when GitHub's rate limit is being waited out. */
  waitingUntil: Date | null;
  searching: boolean;
  searchErrors: string[];
  /** Candidates that finished their container work in the past hour, and when the first of them was begun. */
  recent: { finished: number; accepted: number; since: Date | null };
}

export async function getActivity(db: Database, collectionId: string, now: Date): Promise<Activity> {
  const { waitingUntil, searches } = await db.collection.findUniqueOrThrow({
    where: { id: collectionId },
    include: { searches: true },
  });
  const hourAgo = new Date(now.getTime() - 3_600_000);
  const recently = { collectionId, updatedAt: { gte: hourAgo }, builds: { some: {} } };
  const first = await db.build.findFirst({
    where: { candidate: { collectionId }, createdAt: { gte: hourAgo } },
    select: { createdAt: true, durationMs: true },
    orderBy: { createdAt: 'asc' },
  });
  return {
    waitingUntil: waitingUntil && waitingUntil > now ? waitingUntil : null,
    searching: searches.some(({ done }) => !done),
    searchErrors: searches.flatMap(({ language, error }) =>
      error ? [`The search for ${language} failed: ${error}`] : [],
    ),
    recent: {
      finished: await db.candidate.count({ where: { ...recently, outcome: { not: 'pending' } } }),
      accepted: await db.candidate.count({ where: { ...recently, outcome: 'accepted' } }),
      since: first && new Date(first.createdAt.getTime() - first.durationMs),
    },
  };
}
