import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import type { Files } from '../../cli/demo/repository-writer.ts';
import type { evaluationJson } from '../../cli/output/evaluation.ts';
import { workflow } from '../../ecosystems/shared/example.ts';
import { useFolders } from '../support/folders.ts';
import { feature, LIBRARY, squash, testOf } from '../support/library.ts';
import { inImage } from '../support/services.ts';
import { details, json, list, succeed, uniqueName } from '../support/taskmill.ts';

const { newFolder, newRepository } = useFolders();
const name = uniqueName('services');

const withClients = (dependencies: object) => ({
  ...LIBRARY,
  'package.json': JSON.stringify({ name: 'lib', scripts: { test: 'node --test' }, dependencies }),
});

const queries = (...tests: string[]) =>
  testOf(`async function query(sql) {
  const client = new (require('pg').Client)(process.env.DATABASE_URL);
  await client.connect();
  return client.query(sql).then(({ rows }) => rows[0]).finally(() => client.end());
}
test('starts empty', async () => assert.equal((await query('INSERT INTO notes DEFAULT VALUES RETURNING id')).id, 1));
test('has the same clock', async () => assert.ok(Math.abs((await query('SELECT now()')).now - Date.now()) < 6e4));
${tests.join('\n')}`);

const connecting = (port: number) =>
  testOf(`test('connects', async () => {
  const socket = require('node:net').connect(${port}, '127.0.0.1');
  await require('node:events').once(socket, 'connect');
  socket.destroy();
});`);

const PROJECTS: Record<string, { base: Files; change: Files }> = {
  // Its CI also declares Redis, which no test uses. The fix is to the schema.
  declared: {
    base: {
      ...withClients({ pg: '8.11.3' }),
      ...workflow(`    container: node:20
    services:
      store: { image: 'postgres:16', env: { POSTGRES_USER: app, POSTGRES_PASSWORD: pw, POSTGRES_DB: notes } }
      redis: { image: redis }
    env: { DATABASE_URL: 'postgres://app:pw@store/notes' }
    steps:
      - run: psql "$DATABASE_URL" -f schema.sql
      - run: npm test
`),
      'schema.sql': 'CREATE TABLE notes (id serial);\n',
      'test/notes.test.js': queries(),
    },
    change: {
      'schema.sql': 'CREATE TABLE notes (id serial, title text);\n',
      'test/notes.test.js': queries("test('has titles', () => query('SELECT title FROM notes'));"),
    },
  },
  // Only the log says what it needs: first the server, and then its database.
  logged: {
    base: withClients({ mysql2: '3.6.5' }),
    change: {
      'src/sum.js': "module.exports = 'SELECT 1 + 1 AS sum';\n",
      'test/sum.test.js': testOf(`test('adds', async () => {
  const login = { host: '127.0.0.1', user: 'tester', password: 'any', database: 'shop' };
  const connection = await require('mysql2/promise').createConnection(login);
  try {
    assert.equal((await connection.query(require('../src/sum')))[0][0].sum, 2);
  } finally {
    await connection.end();
  }
});`),
    },
  },
  unsupported: { base: LIBRARY, change: { 'src/two.js': '\n', 'test/search.test.js': connecting(9200) } },
  // Most of its tests fail, and nothing mends that.
  broken: {
    base: { ...LIBRARY, 'test/old.test.js': testOf("for (const n of 'abc') test(n, () => assert.fail());") },
    change: feature('two'),
  },
};

beforeAll(async () => {
  const repos = [];
  for (const [repo, { base, change }] of Object.entries(PROJECTS)) {
    const repository = await newRepository();
    await repository.commit('Start', base);
    await squash(repository, 2, change);
    repos.push(`example/${repo}=${repository.folder}`);
  }
  await succeed(['collect', name, '--repeats', '2', '--repo', ...repos]);
}, 3_600_000);

const idOf = (repo: string) => `example__${repo}-2`;
const DECLARED = idOf('declared');

async function expectTask(repo: string, row: object, origins: string[]): Promise<void> {
  const id = idOf(repo);
  const shown = await succeed(['show', name, id]);
  expect(await list(name, '--id', id), shown).toMatchObject([row]);
  expect((await details(name, id)).builds.map(({ origin }) => origin)).toEqual(origins);
  expect(shown).not.toContain("this machine's own clock");
}

test("CI's database is added, starts empty in every run, and follows the moved clock", async () => {
  const ids = (...titles: string[]) => titles.map((title) => `test/notes.test.js > ${title}`);
  const passToPass = [...ids('has the same clock', 'starts empty'), 'test/one.test.js > is one'];
  await expectTask('declared', { outcome: 'accepted', failToPass: ids('has titles'), passToPass, flaky: [] }, [
    'derived',
    'repair service postgresql, after needs-service',
  ]);
});

test('a database that only the log names is added', async () => {
  await expectTask('logged', { outcome: 'accepted', failToPass: ['test/sum.test.js > adds'] }, [
    'derived',
    'repair service mysql, after needs-service',
    'repair service mysql database shop, after needs-service',
  ]);
});

test('a server that Taskmill does not run is named as the cause', async () => {
  await expectTask('unsupported', { outcome: 'rejected', cause: 'unsupported-service' }, ['derived']);
});

test('a task is kept if no repair helps its failing suite', async () => {
  await expectTask('broken', { outcome: 'accepted' }, ['derived', 'derived, as no further repair helped']);
});

test('predictions are graded with the service, and a shell has it', async () => {
  const evaluate = (predictions: string) =>
    json<ReturnType<typeof evaluationJson>>(['evaluate', name, '--id', DECLARED, '--predictions', predictions]);
  expect(await evaluate('gold')).toMatchObject({ resolved: [DECLARED] });
  const ask = 'psql "$DATABASE_URL" -Atc "SELECT current_user"';
  expect((await succeed(['shell', name, DECLARED, '--', 'bash', '-c', ask])).trim()).toBe('app');
});

test("an export starts the service, as often as it is run, and gives no reward if it doesn't start", async () => {
  const out = newFolder();
  await succeed(['export', name, '--format', 'harbor', '--out', out, '--id', DECLARED]);
  const folder = join(out, DECLARED);
  const files: Record<string, string> = {};
  for (const path of await readdir(folder, { recursive: true })) {
    if (/^(tests|solution)\/.*\.\w+$/.test(path)) files[path] = await readFile(join(folder, path), 'utf8');
  }
  const grade = 'bash /tests/test.sh > /dev/null 2>&1; echo "reward: $(cat /logs/verifier/reward.* 2> /dev/null)"';
  const script = [grade, 'bash /solution/solve.sh > /dev/null', grade, 'rm /opt/services/*/data/PG_VERSION', grade];
  const [task] = await list(name, '--id', DECLARED);
  expect(await inImage(task!.image!, script.join('; '), files)).toBe('reward: 0\nreward: 1\nreward: \n');
});
