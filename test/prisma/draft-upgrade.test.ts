import { readdir, readFile } from 'node:fs/promises';
import { expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../infra/package-files.ts';
import { ensurePostgres } from '../../infra/services/index.ts';
import { connect } from '../../infra/services/postgres-client.ts';
import { openDatabase } from '../../prisma/store/database.ts';
import { getDraft } from '../../prisma/store/drafts.ts';
import { getFormKey } from '../../prisma/store/reviewers.ts';
import { quietly, settings } from '../support/services.ts';
import { uniqueName } from '../support/taskmill.ts';

/** A database from before a migration, with these rows, once that migration is applied. */
async function upgraded(migration: string, rows: string) {
  const serverUrl = await ensurePostgres(settings, quietly);
  const name = uniqueName('drafts').replace('-', '_');
  const url = serverUrl.replace('/taskmill?', `/${name}?`);
  const server = await connect(serverUrl);
  await server.query(`CREATE DATABASE ${name}`);
  onTestFinished(() => server.query(`DROP DATABASE ${name} WITH (FORCE)`).then(() => server.end()));

  const old = await connect(url);
  const apply = async (folder: string) =>
    old.query(await readFile(packageFile('prisma', 'migrations', folder, 'migration.sql'), 'utf8'));
  const folders = await readdir(packageFile('prisma', 'migrations'));
  for (const folder of folders.filter((each) => each < migration).sort()) await apply(folder);
  // The rows' tasks play no part, so they are left out.
  await old.query(`
    SET session_replication_role = replica;
    INSERT INTO "Reviewer" ("id", "name", "key") VALUES (1, 'Ann', 'ann'), (2, 'Bob', 'bob');
    ${rows}`);
  await apply(migration);
  await old.end();

  const db = openDatabase(url);
  onTestFinished(() => db.$disconnect());
  return db;
}

test('a draft from before versions keeps its answers, and each reviewer gets a form key of their own', async () => {
  const db = await upgraded(
    '0011_draft_versions',
    `INSERT INTO "Draft" VALUES (7, 1, 'label', '{"summary": "Half a thought", "defect": "0"}', now())`,
  );
  expect(await getDraft(db, { candidateId: 7, reviewerId: 1, role: 'label' })).toEqual({
    version: expect.stringMatching(/^[\w-]{36}$/),
    answers: { summary: 'Half a thought', defect: '0' },
    setAside: [],
  });
  expect(await getFormKey(db, 1)).not.toBe(await getFormKey(db, 2));
});

test('whoever had begun a settlement counts as having read the labels', async () => {
  const db = await upgraded(
    '0021_label_views',
    `INSERT INTO "Draft" VALUES (7, 1, 'label', '{}', now()), (7, 2, 'settle', '{}', now())`,
  );
  expect(await db.labelView.findMany()).toEqual([{ candidateId: 7, reviewerId: 2 }]);
});
