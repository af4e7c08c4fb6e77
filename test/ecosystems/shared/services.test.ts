import { expect, test } from 'vitest';
import { RecipeOverride } from '../../../core/domain/collections/config.ts';
import { dockerfileOf } from '../../../core/image/dockerfile.ts';
import { layersOf } from '../../../core/image/layers.ts';
import { Service } from '../../../core/image/recipe.ts';
import { treeOf } from '../../../core/util/tree.ts';
import { javascript } from '../../../ecosystems/javascript/index.ts';
import { planWith } from '../../../ecosystems/shared/recipe-search.ts';
import { declaredServices } from '../../../ecosystems/shared/services/declared.ts';
import { failsToLoadOffline, outOfReach, wantedServices } from '../../../ecosystems/shared/services/wanted.ts';
import { JEST_PACKAGE, planOf, projectOf } from '../../support/projects.ts';

type Files = Record<string, string>;

const CI = '.github/workflows/ci.yml';
const servicesIn = async (files: Files) => (await declaredServices(treeOf(files))).map(({ service }) => service);

const WORKFLOW = {
  [CI]: `
jobs:
  test:
    runs-on: ubuntu-latest
    strategy: { matrix: { db: [sqlite, postgres] } }
    services:
      db: { image: 'postgres:13.4-alpine', env: { POSTGRES_USER: app, POSTGRES_PASSWORD: pw }, ports: ['5433:5432'] }
      cache: { image: redis, ports: [6379] }
    env:
      DIALECT: \${{ matrix.db }}
      DATABASE_URL: postgres://app:pw@localhost:5433/app_test
      CACHE_URL: redis://localhost:\${{ job.services.cache.ports[6379] }}/1
      REPORTS_DB_URL: postgres://reader:pw@db.example.com/reports
      DB_PASSWORD: \${{ secrets.PASSWORD }}
      DB_TOKEN: abc
      MODE: strict
    steps:
      - run: psql -h localhost -U app -c 'CREATE DATABASE "app_test"'
      - run: sudo -u postgres psql app_test < schema.sql
      - run: npm run db:migrate
      - run: npm run db:up
      - run: npm test`,
  'package.json': JSON.stringify({
    ...JEST_PACKAGE,
    scripts: { test: 'jest', 'db:migrate': 'knex migrate:latest', 'db:up': 'docker compose up' },
  }),
};

test("a job's services have its users, ports, variables and steps, and no secret or remote host", async () => {
  const [postgresql, redis] = await servicesIn(WORKFLOW);
  expect(postgresql).toEqual({
    name: 'postgresql',
    version: '13',
    port: 5433,
    hosts: ['db'],
    users: [{ name: 'app', password: 'pw' }],
    databases: ['app', 'app_test'],
    extensions: [],
    env: { DIALECT: 'postgres', DATABASE_URL: 'postgres://app:pw@localhost:5433/app_test', MODE: 'strict' },
    setup: ['psql app_test < schema.sql', 'npm run db:migrate'].map((run) => ({ run, cwd: '.' })),
  });
  expect(redis).toEqual(
    Service.parse({ name: 'redis', hosts: ['cache'], env: { CACHE_URL: 'redis://localhost:6379/1', MODE: 'strict' } }),
  );
});

const root = (password: string) => ({ name: 'root', password });

test.each<[string, Files, Partial<Service>[]]>([
  [
    'Travis',
    {
      '.travis.yml': `
language: node_js
services: [mysql, xvfb, rabbitmq]
addons: { postgresql: '9.4' }
env: [DB=sqlite, DB=mysql, DB=postgres]
before_script:
  - if [ $DB = mysql ]; then mysql -e "create database shop; grant all on shop.* to 'tester'@'%' identified by 'pw'"; fi
  - if [ $DB = postgres ]; then createdb -U postgres store; fi`,
    },
    [
      { name: 'postgresql', version: '10', databases: ['travis', 'store', 'postgres'], env: { DB: 'postgres' } },
      {
        name: 'mysql',
        version: '5.7',
        users: [root(''), { name: 'travis', password: '' }, { name: 'tester', password: 'pw' }],
        databases: ['travis', 'shop', 'mysql'],
      },
      { name: 'xvfb' },
    ],
  ],
  [
    'GitLab',
    {
      '.gitlab-ci.yml': `
test:
  services: [{ name: 'mariadb:10.6', alias: sql }]
  variables: { MYSQL_ROOT_PASSWORD: pw, MYSQL_DATABASE: shop, DSN: 'root:pw@tcp(sql:3306)/shop' }
  script: go test ./...`,
    },
    [{ name: 'mariadb', hosts: ['mariadb', 'sql'], users: [root('pw')], databases: ['shop'] }],
  ],
  [
    'CircleCI',
    {
      '.circleci/config.yml': `
jobs:
  test:
    docker:
      - { image: 'node:14', environment: { MONGO_URL: 'mongodb://a:b@localhost/test' } }
      - image: circleci/mongo:4.4
      - image: postgis/postgis:14-3.3
    steps: [run: npm test]`,
    },
    [
      { name: 'postgresql', version: '14', extensions: ['postgis'] },
      { name: 'mongodb', version: '4.2', env: { MONGO_URL: 'mongodb://localhost/test' } },
    ],
  ],
  [
    'commands and actions',
    {
      [CI]: `
jobs:
  test:
    steps:
      - { uses: someone/setup-postgres@v1, with: { postgres-version: 12, database: shop } }
      - run: sudo systemctl start mysql.service
      - run: docker run -d --name redis -p 6380:6379 redis:6
      - run: xvfb-run npm test`,
    },
    [
      { name: 'postgresql', version: '12', databases: ['shop'] },
      { name: 'mysql', version: '8.0', users: [root('root')] },
      { name: 'redis', port: 6380 },
      { name: 'xvfb' },
    ],
  ],
  [
    'a compose file',
    {
      'docker-compose.yml': `
services:
  ui: { image: dpage/pgadmin4 }
  store: { image: 'postgres:\${TAG:-15}', environment: [POSTGRES_DB=shop], ports: ['15432:5432'] }
  tests: { build: ., environment: [PGHOST=store] }`,
    },
    [
      {
        name: 'postgresql',
        version: '15',
        port: undefined,
        hosts: ['store'],
        databases: ['shop'],
        env: { PGHOST: 'store' },
      },
    ],
  ],
])('services are read from %s', async (_name, files, services) => {
  expect(await servicesIn(files)).toMatchObject(services);
});

test.each<[string, string[]]>([
  ['Error: connect ECONNREFUSED 127.0.0.1:5432', ['postgresql']],
  ['dial tcp [::1]:3306: connect: cannot assign requested address', ['mysql']],
  ['connection to server on socket "/var/run/postgresql/.s.PGSQL.5432" failed: No such file', ['postgresql']],
  [
    'psycopg2.OperationalError: connection to server at "localhost" (127.0.0.1), port 5544 failed: Connection refused',
    ['postgresql', 'postgresql port 5544'],
  ],
  ['psycopg2.OperationalError: could not translate host name "db" to address', ['postgresql', 'postgresql host db']],
  [`(2003, "Can't connect to MySQL server on 'localhost' ([Errno 111] Connection refused)")`, ['mysql']],
  ['Error 111 connecting to localhost:6379. Connection refused.', ['redis']],
  ['Error: getaddrinfo EAI_AGAIN redis', ['redis', 'redis host redis']],
  ['ServerSelectionTimeoutError: localhost:27017: [Errno 111] Connection refused', ['mongodb']],
  ['_tkinter.TclError: no display name and no $DISPLAY environment variable', ['xvfb']],
  ['SKIPPED [3] tests/test_cache.py:9: Redis is not running', ['redis']],
  ['Error: connect ECONNREFUSED 127.0.0.1:8080', []],
  ['Error: getaddrinfo ENOTFOUND redis.example.com', []],
  ['ok 5432 - parses postgres://localhost:5432/db', []],
])('the log %j asks for %j', (log, wanted) => {
  expect(wantedServices(log, [])).toEqual(wanted.map((each) => `service ${each}`));
});

test("CI's ports, hosts and variables tell which service a log is about", async () => {
  const declared = await declaredServices(treeOf(WORKFLOW));
  const wantedIn = (log: string) => wantedServices(log, declared)[0];
  expect(wantedIn('connect ECONNREFUSED 127.0.0.1:5433')).toBe('service postgresql');
  expect(wantedIn('getaddrinfo EAI_AGAIN cache')).toBe('service redis');
  expect(wantedIn("KeyError: 'DATABASE_URL'")).toBe('service postgresql');
  expect(wantedIn('all 12 tests passed')).toBeUndefined();
});

test('a server that runs is asked only for what it lacks', () => {
  const running = [Service.parse({ name: 'postgresql' }), Service.parse({ name: 'mysql' })];
  const log = `ECONNREFUSED 127.0.0.1:5432\nrole "app" does not exist\nAccess denied for user 'a'@'localhost'`;
  expect(wantedServices(log, [], running)).toEqual(['service postgresql user app', 'service mysql any-login']);
});

test.each([
  ['Could not find a valid Docker environment', 'unsupported-service'],
  ['connect ECONNREFUSED 127.0.0.1:9200', 'unsupported-service'],
  ['dial tcp: lookup api.example.com on 127.0.0.1:53', 'needs-network'],
  ["Error: { details: 'fetch failed', url: 'https://api.example.com' }", 'needs-network'],
  ["Error: { details: 'fetch failed', url: 'https://localhost:8443' }", undefined],
  ['expected 2 to equal 3', undefined],
])('%j is out of reach as %s', (log, cause) => {
  expect(outOfReach(log)).toBe(cause);
});

const OFFLINE = 'URLError: [Errno -3] Temporary failure in name resolution';
const NOT_LOADED = '== results: 0 passed, 0 failed, 1 file did not load';

test.each([
  [[OFFLINE, NOT_LOADED], true],
  [[OFFLINE, 'SyntaxError: invalid syntax', NOT_LOADED], false],
  [[OFFLINE, '== results: 3 passed, 0 failed, 1 file did not load'], false],
])('in %j, a download is why the tests do not load: %s', (lines, expected) => {
  expect(failsToLoadOffline(lines.join('\n'))).toBe(expected);
});

async function planAfter(repairs: string[], project = projectOf({ 'package.json': JEST_PACKAGE }), override?: object) {
  const { repo: _repo, ...parts } = RecipeOverride.parse({ repo: 'a/b', ...override });
  const plan = await planWith(javascript, project, repairs, null, override && { parts, source: 'config file' });
  if (!('recipe' in plan)) throw new Error(plan.detail);
  return plan;
}

test('with no CI, a server is of the date and has what the log named', async () => {
  const project = projectOf({ 'package.json': JEST_PACKAGE }, { date: '2019-01-01T00:00:00Z' });
  const { recipe } = await planAfter(['service postgresql database shop', 'service mysql'], project);
  expect(recipe.services).toMatchObject([
    { name: 'postgresql', version: '11', databases: ['shop'] },
    { name: 'mariadb', users: [] },
  ]);
});

test('a declared service is in no recipe until it is asked for', async () => {
  expect((await planOf(projectOf(WORKFLOW))).recipe.services).toBeUndefined();
  expect((await planAfter(['service redis'], projectOf(WORKFLOW))).recipe.services).toMatchObject([{ name: 'redis' }]);
});

test('a service that only the fix declares is flagged, and has no steps', async () => {
  const project = projectOf({ 'package.json': WORKFLOW['package.json'] }, { fix: { [CI]: WORKFLOW[CI] } });
  expect(await planAfter(['service postgresql'], project)).toMatchObject({
    recipe: { services: [{ port: 5433, setup: [] }] },
    flags: ['fix-adds-dependencies'],
  });
});

test("an override's services replace the derived ones, and its variables win over CI's", async () => {
  const planned = async (override: object) =>
    (await planAfter(['service redis'], projectOf(WORKFLOW), override)).recipe;
  expect((await planned({ services: ['xvfb'] })).services).toEqual([Service.parse({ name: 'xvfb' })]);
  expect((await planned({ env: { CACHE_URL: 'mine' } })).services?.[0]?.env).toEqual({ MODE: 'strict' });
  expect(RecipeOverride.safeParse({ repo: 'a/b', services: [{ name: 'mysql', databases: ['a`b'] }] }).success).toBe(
    false,
  );
});

test('services are installed after the dependencies, which are not built again', async () => {
  const { recipe } = await planAfter([]);
  const users = [{ name: 'app', password: "it's $x" }];
  const services = ['postgresql', 'mysql', 'mariadb', 'mongodb', 'redis', 'memcached', 'xvfb'].map((name) =>
    Service.parse({ name, users, databases: ['shop'] }),
  );
  const [before, after] = [recipe, { ...recipe, services }].map((each) => layersOf(each, 'abc', 'base'));
  expect(after?.slice(0, -services.length - 1)).toEqual(before?.slice(0, -1));
  const stage = /^FROM \w+ AS services\n[^]*?\n\n/m.exec(dockerfileOf({ ...recipe, services }, 'abc', 'base'))?.[0];
  await expect(stage).toMatchFileSnapshot('../../../ecosystems/shared/services/services.Dockerfile');
});
