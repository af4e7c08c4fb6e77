// `funnel` and `export` on large collections: `npm run bench:reading -- 100000 1000000`.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { FunnelStage } from '../../core/domain/collections/funnel.ts';
import { GRADER_VERSION } from '../../core/grading/contract.ts';
import { packageFile } from '../../infra/package-files.ts';
import { ensurePostgres } from '../../infra/services/index.ts';
import { connect } from '../../infra/services/postgres-client.ts';
import { inNewHome, measure } from './measure.ts';

/** Copies the demo's task: 2,000 candidates to a repository, of which 1 in 50 is accepted and 1 in 20 failed to build. */
const multiply = (candidates: number) => `
  CREATE TEMP TABLE model AS SELECT * FROM "Candidate" WHERE "outcome" = 'accepted';
  INSERT INTO "Repository" ("collectionId", "name", "key", "facts", "language", "outcome")
  SELECT "collectionId", 'acme/r' || n, 'acme/r' || n, "facts", "language", "outcome"
  FROM "Repository", generate_series(1, ${candidates / 2000}) n;
  INSERT INTO "Candidate" ("collectionId", "repositoryId", "number", "publicId", "pull", "mergedAt", "updatedAt",
    "stage", "outcome", "reason", "cause")
  SELECT m."collectionId", r."id", n, replace(r."name", '/', '__') || '-' || n, m."pull", m."mergedAt", now(),
    CASE WHEN n % 50 = 0 THEN 'filter' WHEN n % 20 = 1 THEN 'environment' ELSE 'harvest' END,
    CASE WHEN n % 50 = 0 THEN 'accepted' ELSE 'rejected' END,
    CASE WHEN n % 50 = 0 THEN NULL WHEN n % 20 = 1 THEN 'build-failed' ELSE 'no-linked-issue' END,
    CASE WHEN n % 20 = 1 THEN 'unknown' END
  FROM model m, "Repository" r, generate_series(1, 2000) n WHERE r."name" LIKE 'acme/%';
  ${['Change', 'Environment', 'Verdict'].map(copyRowsOf).join('\n')}`;

function copyRowsOf(table: string): string {
  return `INSERT INTO "${table}" SELECT copy.* FROM model m JOIN "${table}" t ON t."candidateId" = m."id", "Candidate" c,
    jsonb_populate_record(t, jsonb_build_object('candidateId', c."id")) copy WHERE c."outcome" = 'accepted' AND c."id" <> m."id";`;
}

for (const candidates of process.argv.slice(2).map(Number)) {
  await inNewHome(async (settings) => {
    const url = await ensurePostgres(settings, () => undefined);
    const client = await connect(url);
    await client.query('DROP SCHEMA public CASCADE; CREATE SCHEMA public');
    await client.query(gunzipSync(await readFile(packageFile('test/prisma/first-schema.sql.gz'))).toString());
    await ensurePostgres(settings, () => undefined);
    await client.query(`SET search_path = public; ${multiply(candidates)}`);
    await client.query(`UPDATE "Verdict" SET "graderVersion" = ${GRADER_VERSION}`);
    // As PostgreSQL does by itself soon after so many writes.
    await client.query('VACUUM ANALYZE');
    await client.end();

    const { stdout, ...funnel } = await measure(settings, ['funnel', 'demo', '--json']);
    assert.equal((JSON.parse(stdout) as { stages: FunnelStage[] }).stages[1]?.entered, candidates + 6);
    const out = join(settings.home, 'tasks.jsonl');
    const { stdout: written, ...exporting } = await measure(settings, [
      'export',
      'demo',
      '--format',
      'multi-swe-bench',
      '--out',
      out,
      '--json',
    ]);
    const { tasks } = JSON.parse(written) as { tasks: number };
    assert.equal(tasks, candidates / 50 + 1);
    console.log(JSON.stringify({ candidates, tasks, funnel, export: exporting }));
  });
}
