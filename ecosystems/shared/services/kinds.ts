// How CI files and logs speak of each service.
import type { ServiceName } from '../../../core/image/recipe.ts';
import type { ReleaseLines } from '../release-lines.ts';

export interface Kind {
  /** `mysql` also stands for MariaDB. */
  name: Exclude<ServiceName, 'mariadb'>;
  /** Its name, in that of an image, a host, a variable or an address's scheme. */
  word: RegExp;
  /** A command that only works where it runs. */
  client?: RegExp;
  /** What its clients say when they cannot reach it, where that names no port. */
  unreachable?: RegExp;
  isSql?: true;
  /** conda-forge's, where old clients do not work with every version. */
  lines?: ReleaseLines;
}

const linesOf = (releases: [version: string, released: string][]) =>
  releases.map(([version, released]) => ({ version, released }));

export const KINDS: readonly Kind[] = [
  {
    name: 'postgresql',
    word: /postg(res|is)|pgvector|psql|pgsql|psycopg|(?<![a-z])pg(?![a-z])|^PG[A-Z]+$/i,
    client: /^(psql|createdb|createuser|pg_isready|pg_restore)$/,
    unreachable:
      /\.s\.PGSQL\.\d+|(psycopg\d?\.OperationalError|PG::ConnectionBad).*(could not connect|connection (to server|failed))|PSQLException/,
    isSql: true,
    // One a year. conda-forge's 9.6 lacks the usual extensions, such as hstore.
    lines: Array.from({ length: 9 }, (_, i) => ({ version: String(10 + i), released: `${2017 + i}-11-01` })),
  },
  {
    name: 'mysql',
    word: /mysql|mariadb|percona/i,
    client: /^(mysql|mysqladmin|mariadb)$/,
    unreachable:
      /Can\\?'t connect to (local )?MySQL server|\(200[23], "Can't connect to|Communications( link failure|Exception)|(ENOENT|No such file).*mysqld?\.sock|mysqld?\.sock: connect/,
    isSql: true,
    // MySQL 8 came in 2018, but clients took years to follow.
    lines: linesOf([
      ['5.7', '2015-10-21'],
      ['8.0', '2020-04-01'],
    ]),
  },
  {
    name: 'mongodb',
    word: /mongo/i,
    client: /^mongo(sh|import|restore)?$/,
    unreachable: /Mongo(ose)?ServerSelectionError|MongoSocketOpenException|buffering timed out after/,
    lines: linesOf([
      ['4.2', '2019-08-13'],
      ['5.0', '2022-01-01'],
      ['6.0', '2023-01-01'],
      ['7.0', '2024-01-01'],
      ['8.0', '2025-01-01'],
    ]),
  },
  {
    name: 'redis',
    word: /redis(?!t)|valkey/i,
    client: /^redis-(cli|server)$/,
    unreachable:
      /JedisConnectionException|RedisConnectionException|Redis::CannotConnectError|MaxRetriesPerRequestError/,
  },
  { name: 'memcached', word: /memcache/i, client: /^memcached$/ },
  {
    name: 'xvfb',
    word: /xvfb|^DISPLAY$/,
    client: /^Xvfb$/,
    unreachable: new RegExp(
      [
        /(cannot|can't|could not|couldn't|unable to|failed to) (open|connect to) (the )?(X ?(11|server|display)|display)/,
        /no \$DISPLAY|Missing X server|No X11 DISPLAY|KeyError: 'DISPLAY'|\bDISPLAY\b.{0,30}(not set|is missing|unset)/,
        /Cannot connect to "None"|(needs|requires|skip.*\bno) (an? )?(X11|X server|display)\b/,
      ]
        .map(({ source }) => source)
        .join('|'),
      'i',
    ),
  },
];

export const kindOf = (name: ServiceName) => KINDS.find((kind) => kind.name === (name === 'mariadb' ? 'mysql' : name));

/** Servers that Taskmill does not run. */
export const OTHER_SERVERS = {
  word: /elastic|opensearch|kafka|zookeeper|rabbit|amqp|cassandra|mssql|sqlserver|oracle|clickhouse|neo4j|couch|minio|localstack|etcd|consul|influx|cockroach|selenium/i,
  /** Their usual ports, and Docker's. */
  ports: [9200, 9092, 2181, 5672, 9042, 1433, 1521, 8123, 7687, 5984, 4566, 2379, 8500, 8086, 26_257, 4444, 2375],
  unreachable:
    /docker\.sock|Cannot connect to the Docker daemon|valid Docker environment|working container runtime|Error while fetching server API version|\bdocker(-compose)?"?: (command not found|not found|executable file not found)|NoBrokersAvailable/,
};
