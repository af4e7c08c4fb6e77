import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { writeExample } from '../../cli/demo/example.ts';
import { packageFile } from '../../infra/package-files.ts';
import { prismaCli } from '../../infra/prisma-cli.ts';
import { ensurePostgres } from '../../infra/services/index.ts';
import { connect } from '../../infra/services/postgres-client.ts';
import type { ListRow } from '../../prisma/store/listing.ts';
import { useFolders } from '../support/folders.ts';
import { quietly, settings } from '../support/services.ts';
import { endings, exported, json, succeed, uniqueName } from '../support/taskmill.ts';

const { newFolder } = useFolders();

test("the demo's database, as the first schema stored it, opens whole", async () => {
  const [serverUrl, name] = [await ensurePostgres(settings, quietly), uniqueName('old').replace('-', '_')];
  const env = { DATABASE_URL: serverUrl.replace('/taskmill?', `/${name}?`) };
  const server = await connect(serverUrl);
  await server.query(`CREATE DATABASE ${name}`);
  onTestFinished(() => server.query(`DROP DATABASE ${name} WITH (FORCE)`).then(() => server.end()));
  const old = await connect(env.DATABASE_URL);
  await old.query(gunzipSync(await readFile(packageFile('test/prisma/first-schema.sql.gz'))).toString());
  // The export checks the task again, in an image that is built from the stored recipe.
  const folder = join(newFolder(), 'demo');
  await writeExample(folder);
  await old.query('UPDATE public."Repository" SET "folder" = $1', [folder]);
  await old.end();

  expect(endings(await json<ListRow[]>(['list', 'demo'], env))).toEqual({
    ...{ 2: 'accepted', 4: 'regression', 6: 'no-fail-to-pass' },
    ...{ 7: 'no-linked-issue', 9: 'flaky', 11: 'build-failed' },
  });
  expect(endings(await json<ListRow[]>(['list', 'demo', '--origin', 'pull'], env))).toEqual({ 7: 'no-linked-issue' });
  expect(await succeed(['show', 'demo', 'example__widgets-11'], env)).toMatch(
    /environment: rejected[^]*semver@0\.0\.999/,
  );
  expect(await exported('demo', 'swe-bench', env)).toMatchObject([
    { FAIL_TO_PASS: ['test/slug.test.js > drops punctuation'], patch: expect.stringContaining('src/slug.js') },
  ]);
  expect(await succeed(['show', 'demo', 'example__widgets-2'], env)).toContain('checked again with grader');
  expect(await json(['status', 'demo'], env)).toMatchObject({
    collections: [{ state: 'finished', architecture: 'amd64' }],
  });

  const diff = ['migrate', 'diff', '--from-config-datasource', '--to-schema', 'prisma'];
  const { stdout } = await execa(process.execPath, [prismaCli.script, ...diff], {
    ...prismaCli.options,
    env: { ...prismaCli.options.env, ...env },
  });
  expect(stdout).toContain('No difference');
});
