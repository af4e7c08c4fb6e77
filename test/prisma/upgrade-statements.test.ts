import { readdir, readFile } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { sha256 } from '../../core/util/hash.ts';
import { packageFile } from '../../infra/package-files.ts';
import { ensurePostgres } from '../../infra/services/index.ts';
import { connect } from '../../infra/services/postgres-client.ts';
import { quietly, settings } from '../support/services.ts';
import { answersOf } from '../support/synthetic.ts';
import { json, uniqueName } from '../support/taskmill.ts';

const PROBLEM = 'Slugs keep punctuation\nThe manual says that they hold only letters.\n';
const SCORES = { defect: 0, clarity: 3, fairness: 3, time: 0 };

/** The demo's database as it was before statements were checked, with four tasks that two people kept. */
async function storedEarlier() {
  const serverUrl = await ensurePostgres(settings, quietly);
  const name = uniqueName('old').replace('-', '_');
  const env = { DATABASE_URL: serverUrl.replace('/taskmill?', `/${name}?`) };
  const server = await connect(serverUrl);
  await server.query(`CREATE DATABASE ${name}`);
  onTestFinished(() => server.query(`DROP DATABASE ${name} WITH (FORCE)`).then(() => server.end()));
  const old = await connect(env.DATABASE_URL);
  await old.query(gunzipSync(await readFile(packageFile('test/prisma/first-schema.sql.gz'))).toString());
  await old.query('SET search_path = public');
  const migrations = await readdir(packageFile('prisma/migrations'));
  for (const migration of migrations.filter((each) => each > '0002' && each < '0011').sort()) {
    const sql = await readFile(packageFile('prisma/migrations', migration, 'migration.sql'), 'utf8');
    await old.query(sql);
    await old.query(
      'INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at) VALUES (gen_random_uuid(), $1, $2, now())',
      [sha256(sql), migration],
    );
  }
  await old.query(`
    UPDATE "Candidate" SET "outcome" = 'accepted', "reason" = NULL WHERE "number" IN (2, 4, 6, 9);
    INSERT INTO "Reviewer" ("name", "key") VALUES ('Ann', 'ann'), ('Bob', 'bob');
    INSERT INTO "Review" ("candidateId", "isSampled", "step", "outcome", "scores")
    SELECT "id", false, 'done', 'accepted', '${JSON.stringify(SCORES)}' FROM "Candidate" WHERE "outcome" = 'accepted'`);
  await old.query(
    `INSERT INTO "Label" ("candidateId", "reviewerId", "role", "answers", "scores", "createdAt")
     SELECT "candidateId", "id", 'label', $1, $2, now() - interval '1 day' FROM "Review", "Reviewer"`,
    [answersOf(), SCORES],
  );
  return { old, env };
}

test('stored statements lose their fixes, and a stored review stands if its text does', async () => {
  const { old, env } = await storedEarlier();
  const withFix = `UPDATE "Change" SET "statement" = $1 || convert_from("fixPatch", 'UTF8')
    FROM "Candidate" c WHERE c."id" = "candidateId" AND c."number" = $2`;
  await old.query(withFix, [PROBLEM, 4]);
  await old.query(withFix, ['Fix it\n', 6]);
  // A screener changed this one's statement after it was labelled.
  const label = { reasoning: 'Plain.', verdict: 'clear', codes: ['A'], hints: ['A hint'] };
  await old.query(`INSERT INTO "Screening" SELECT "id", 'm', $1, 'A hint' FROM "Candidate" WHERE "number" = 9`, [
    label,
  ]);
  await old.query(`INSERT INTO "Decision" ("repositoryId", "candidateId", "attempt", "stage", "outcome", "evidence")
    SELECT "repositoryId", "id", 1, 'statement', 'passed', '{}' FROM "Candidate" WHERE "number" = 9`);
  await old.end();

  const show = (number: number) => json(['show', 'demo', `example__widgets-${number}`], env);
  const setAside = { outcome: 'pending', labels: [], pastLabels: [{ role: 'label' }, { role: 'label' }] };
  expect(await show(2)).toMatchObject({ change: { flags: [] }, review: { outcome: 'accepted', pastLabels: [] } });
  expect(await show(4)).toMatchObject({
    change: { statement: PROBLEM, originalStatement: expect.stringContaining('diff --git') },
    review: setAside,
  });
  expect(await show(6)).toMatchObject({ outcome: 'rejected', reason: 'statement-holds-fix' });
  expect(await show(9)).toMatchObject({ review: setAside });
  expect(await json(['review', 'demo'], env)).toMatchObject({ kept: 1, toLabel: 2 });
});
