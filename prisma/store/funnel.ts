import { isDeepStrictEqual } from 'node:util';
import type { Collection } from '../../core/domain/collections/collection.ts';
import {
  acceptedIn,
  buildFunnel,
  groupBuildFailures,
  keptIn,
  type BuildFailure,
  type FunnelReport,
  type FunnelStage,
  type Grouping,
  type Tally,
} from '../../core/domain/collections/funnel.ts';
import { DEFAULT_SOURCES, ORIGIN_NAMES } from '../../core/domain/origins.ts';
import { LAST_STAGE, isAfter, STAGES } from '../../core/domain/stages.ts';
import { spendingOf } from '../../core/models/spending.ts';
import { groupBy } from '../../core/util/groups.ts';
import { Prisma } from '../generated/client.ts';
import type { Database } from './database.ts';
import type { Slice } from './listing.ts';
import { getRoleSpending, BUDGETS } from './model-calls.ts';
import { countPartlyListed } from './repositories.ts';

const GROUPS = { repo: Prisma.sql`r."name"`, language: Prisma.sql`coalesce(r."language", 'unknown')` };

/** One repository or language of a collection, or with neither, all of it. */
export type FunnelPart = Partial<Record<keyof typeof GROUPS, string>>;

function isIn({ repo, language }: FunnelPart): Prisma.Sql {
  const inRepo = repo === undefined ? Prisma.empty : Prisma.sql`AND lower(${GROUPS.repo}) = lower(${repo})`;
  return language === undefined ? inRepo : Prisma.sql`${inRepo} AND ${GROUPS.language} = ${language}`;
}

/** One statement, so that it sees one moment of a running collection. It counts before it joins, and mostly reads an index. */
function tally(db: Database, collectionId: string, chosen: Prisma.Sql, grouping?: Grouping) {
  const origin = grouping === 'origin' ? Prisma.sql`c."origin"` : Prisma.sql`''::text`;
  const group = grouping && grouping !== 'origin' ? GROUPS[grouping] : Prisma.sql`t."origin"`;
  const isChosen = chosen === Prisma.empty ? chosen : Prisma.sql`AND c."repositoryId" IN (SELECT "id" FROM r)`;
  const repository = grouping ? Prisma.sql`c."repositoryId"` : Prisma.sql`(SELECT min("id") FROM r)`;
  return db.$queryRaw<(Tally & { group: string })[]>`
    WITH r AS (SELECT "id", "name", "language", "outcome", "reason" FROM "Repository" r
      WHERE r."collectionId" = ${collectionId}::uuid ${chosen})
    SELECT ${group} AS "group", t."stage", t."outcome", t."reason", sum(t."count")::int AS "count",
      (SELECT "settings" ->> 'kind' FROM "Collection" WHERE "id" = ${collectionId}::uuid) AS "kind",
      (SELECT "settings" -> 'sources' @> '"commits"' FROM "Collection" WHERE "id" = ${collectionId}::uuid) AS "hasCommits"
    FROM r JOIN (
      SELECT "id", 'screen' AS "stage", "outcome", "reason", 1 AS "count", '' AS "origin" FROM r
      UNION ALL
      SELECT "id", 'statement', 'pending', NULL, 0, '' FROM r WHERE EXISTS (
        SELECT FROM "Collection" WHERE "id" = ${collectionId}::uuid AND "settings" #> '{config,models,screener}' IS NOT NULL)
      UNION ALL
      SELECT ${repository}, c."stage", c."outcome", c."reason", count(*), ${origin} FROM "Candidate" c
      WHERE c."collectionId" = ${collectionId}::uuid ${isChosen} GROUP BY 1, 2, 3, 4, 6
      UNION ALL
      SELECT ${repository}, 'review', v."outcome", v."reason", count(*), ${origin}
      FROM "Review" v JOIN "Candidate" c ON c."id" = v."candidateId"
      WHERE c."collectionId" = ${collectionId}::uuid ${isChosen} AND c."stage" = ${LAST_STAGE} AND c."outcome" = 'accepted'
      GROUP BY 1, 3, 4, 6) t ON t."id" = r."id"
    GROUP BY 1, 2, 3, 4 ORDER BY 1`;
}

export async function getFunnel(db: Database, collectionId: string, part: FunnelPart = {}): Promise<FunnelStage[]> {
  return buildFunnel(await tally(db, collectionId, isIn(part)));
}

export async function getFunnelsBy(db: Database, collectionId: string, grouping: Grouping, chosen = Prisma.empty) {
  const groups = groupBy(await tally(db, collectionId, chosen, grouping), ({ group }) => group);
  if (grouping !== 'origin') return [...groups].map(([name, tallies]) => ({ name, stages: buildFunnel(tallies) }));
  // The repositories are those of every origin.
  return ORIGIN_NAMES.filter((origin) => groups.has(origin)).map((origin) => {
    const tallies = [origin, ''].flatMap((name) => groups.get(name) ?? []);
    return { name: origin, stages: buildFunnel(tallies.map((each) => ({ ...each, origin }))) };
  });
}

/** Undefined for a collection with only the default source. */
export async function getOrigins(db: Database, { id, settings }: Collection, part: FunnelPart = {}) {
  return isDeepStrictEqual(settings.sources, DEFAULT_SOURCES) ? undefined : getFunnelsBy(db, id, 'origin', isIn(part));
}

/** One page of repositories' funnels, taken from those with the most tasks and then the most pull requests. */
export async function sliceFunnels(db: Database, collectionId: string, part: FunnelPart, { skip, take }: Slice) {
  const rows = await db.$queryRaw<{ id: number; total: number }[]>`
    SELECT r."id", count(*) OVER ()::int AS "total" FROM "Repository" r LEFT JOIN (
      SELECT "repositoryId", count(*) FILTER (WHERE "outcome" = 'accepted') AS "tasks", count(*) AS "pulls"
      FROM "Candidate" WHERE "collectionId" = ${collectionId}::uuid GROUP BY 1) c ON c."repositoryId" = r."id"
    WHERE r."collectionId" = ${collectionId}::uuid ${isIn(part)}
    ORDER BY c."tasks" DESC NULLS LAST, c."pulls" DESC, r."name" OFFSET ${skip} LIMIT ${take}`;
  const chosen = Prisma.sql`AND r."id" = ANY(${rows.map(({ id }) => id)}::int[])`;
  return { total: rows[0]?.total ?? 0, groups: await getFunnelsBy(db, collectionId, 'repo', chosen) };
}

export async function getBuildFailures(
  db: Database,
  collectionId: string,
  part: FunnelPart = {},
): Promise<BuildFailure[]> {
  return groupBuildFailures(
    await db.$queryRaw<{ cause: string; repo: string; count: number }[]>`
      SELECT c."cause", r."name" AS "repo", count(*)::int AS "count"
      FROM "Candidate" c JOIN "Repository" r ON r."id" = c."repositoryId"
      WHERE c."collectionId" = ${collectionId}::uuid AND c."stage" = 'environment' AND c."outcome" = 'rejected'
        AND c."cause" IS NOT NULL ${isIn(part)}
      GROUP BY 1, 2`,
  );
}

/** Judges decide which tasks are accepted, where a collection has them. */
export async function getSpending(db: Database, { id, settings }: Collection, stages: readonly FunnelStage[]) {
  const tasks = settings.config.models.judges ? keptIn(stages) : acceptedIn(stages);
  return spendingOf(await getRoleSpending(db, id, BUDGETS.collection), tasks);
}

export async function getFunnelReport(db: Database, collection: Collection, by?: Grouping): Promise<FunnelReport> {
  const { id, name } = collection;
  const [stages, buildFailures, partlyListed, groups, origins] = await Promise.all([
    getFunnel(db, id),
    getBuildFailures(db, id),
    countPartlyListed(db, id),
    by && getFunnelsBy(db, id, by),
    getOrigins(db, collection),
  ]);
  const models = await getSpending(db, collection, stages);
  const optional = { ...(partlyListed > 0 && { partlyListed }), ...(models && { models }), ...(by && { by, groups }) };
  return { collection: name, stages, buildFailures, ...optional, ...(origins && { origins }) };
}

/** What a running collection is waiting for. It is quick to ask. */
export async function getWaits(db: Database, collectionId: string, now: Date) {
  const { waitingUntil, searches } = await db.collection.findUniqueOrThrow({
    where: { id: collectionId },
    include: { searches: true },
  });
  return {
    /** Until when a rate limit is being waited out. */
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
  const recently = { collectionId, stage: { in: STAGES.filter((name) => isAfter(name, 'harvest')) } };
  const first = await db.build.findFirst({
    where: { candidate: { collectionId }, createdAt: { gte: hourAgo } },
    select: { createdAt: true, durationMs: true },
    orderBy: { createdAt: 'asc' },
  });
  // With no build in the hour there is no pace to give, and counting is the slow part.
  if (!first) return { finished: 0, accepted: 0, since: null };
  const counts = await db.candidate.groupBy({
    by: 'outcome',
    where: { ...recently, outcome: { not: 'pending' }, updatedAt: { gte: hourAgo }, builds: { some: {} } },
    _count: true,
  });
  return {
    finished: counts.reduce((all, { _count: count }) => all + count, 0),
    accepted: counts.find(({ outcome }) => outcome === 'accepted')?._count ?? 0,
    since: new Date(first.createdAt.getTime() - first.durationMs),
  };
}

/** How many of its tasks were accepted in each of the past hours, the latest last. */
export async function getHourlyTasks(db: Database, collectionId: string, hours: number): Promise<number[]> {
  const rows = await db.$queryRaw<{ ago: number; count: number }[]>`
    SELECT floor(extract(epoch FROM now() - v."createdAt") / 3600)::int AS "ago", count(*)::int
    FROM "Verdict" v JOIN "Candidate" c ON c."id" = v."candidateId"
    WHERE c."collectionId" = ${collectionId}::uuid AND c."stage" = ${LAST_STAGE} AND c."outcome" = 'accepted' GROUP BY 1`;
  return Array.from({ length: hours }, (_, i) => rows.find(({ ago }) => ago === hours - 1 - i)?.count ?? 0);
}
