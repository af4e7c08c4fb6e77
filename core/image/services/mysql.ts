// MySQL and MariaDB, which are set up and started in the same way.
import { shellWords } from '../../util/shell.ts';
import { unique } from '../../util/text.ts';
import type { Service } from '../recipe.ts';
import { AS_SERVICE_USER, passwordsOf, type Instance, type Server } from './server.ts';

const PORT = 3306;

/** An option with `loose` is passed over by a version that lacks it. */
const SETTINGS = [
  '--innodb-log-file-size=16M',
  '--innodb-flush-log-at-trx-commit=0',
  '--innodb-doublewrite=0',
  // Containers often forbid it.
  '--innodb-use-native-aio=0',
  '--character-set-server=utf8mb4',
  '--max-connections=300',
  '--local-infile=1',
  '--secure-file-priv=',
  '--skip-log-bin',
  '--loose-mysqlx=0',
  // Clients from before MySQL 8 know no other.
  '--loose-default-authentication-plugin=mysql_native_password',
];

const socketOf = (port: number) => `/run/mysqld/mysqld${port === PORT ? '' : `-${port}`}.sock`;
const isOld = ({ version }: Service) => version?.startsWith('5') === true;

function statementsFor(instance: Instance): string[] {
  const passwords = new Map([['root', ''], ...passwordsOf(instance)]);
  const accounts = [...passwords].flatMap(([name, password]) =>
    ['localhost', '127.0.0.1', '::1', '%'].flatMap((host) => [
      `CREATE USER IF NOT EXISTS '${name}'@'${host}'`,
      `GRANT ALL ON *.* TO '${name}'@'${host}' WITH GRANT OPTION`,
      `ALTER USER '${name}'@'${host}' IDENTIFIED BY '${password.replace(/['\\]/g, '\\$&')}'`,
    ]),
  );
  return [...unique(instance.databases).map((name) => `CREATE DATABASE IF NOT EXISTS \`${name}\``), ...accounts];
}

/** Starts the server on a socket alone, for as long as it takes to make the databases and users. */
function provision(instance: Instance, server: string, client: string): string {
  const socket = '--socket=/tmp/set-up.sock';
  const options = ['--no-defaults', `--datadir=${instance.template}`, socket, '--skip-networking', ...SETTINGS];
  const query = shellWords(client, '--no-defaults', socket, '--user=root', '--execute');
  return [
    `{ ${shellWords(...AS_SERVICE_USER, server, ...options)} & server=$!; }`,
    `until ${query} 'DO 1' 2> /dev/null; do kill -0 $server || exit; sleep 0.2; done`,
    `${query} ${shellWords(statementsFor(instance).join('; '))}`,
    'kill $server',
    'wait $server',
  ].join(' && ');
}

function listening({ port }: Instance, data: string, addresses: string[]): string[] {
  const place = [`--datadir=${data}`, `--port=${port}`, `--socket=${socketOf(port)}`];
  return ['--no-defaults', ...place, `--bind-address=${addresses.join()}`, ...SETTINGS];
}

const COMMON = {
  port: PORT,
  ready: /ready for connections/,
  socketPlaces: ({ port }: Instance) =>
    `install -d -m 1777 /run/mysqld${port === PORT ? ` && ln -sf ${socketOf(port)} /tmp/mysql.sock` : ''}`,
};

export const mysql: Server = {
  ...COMMON,
  packages(service) {
    const { version = '8.0' } = service;
    return { conda: isOld(service) ? [`mysql=${version}`] : [`mysql-server=${version}`, `mysql-client=${version}`] };
  },
  clients: ['mysql', 'mysqladmin', 'mysqldump'],
  initialise(instance) {
    const server = `${instance.prefix}/bin/mysqld`;
    const options = ['--no-defaults', '--initialize-insecure', `--datadir=${instance.template}`, ...SETTINGS];
    return [
      shellWords(...AS_SERVICE_USER, server, ...options),
      provision(instance, server, `${instance.prefix}/bin/mysql`),
    ];
  },
  command: (instance, data, addresses) => [
    `${instance.prefix}/bin/mysqld`,
    // MySQL 5 takes one address.
    ...listening(instance, data, isOld(instance) ? addresses.slice(0, 1) : addresses),
    // conda-forge's MySQL 5 looks for its messages elsewhere, and would send empty ones.
    `--lc-messages-dir=${instance.prefix}/share/mysql`,
  ],
};

/** With no users in its recipe, it lets in anyone with any password. */
export const mariadb: Server = {
  ...COMMON,
  packages: () => ({ debian: ['mariadb-server-core', 'mariadb-client', 'mariadb-client-core'] }),
  initialise(instance) {
    const options = [`--datadir=${instance.template}`, '--auth-root-authentication-method=normal', '--skip-test-db'];
    return [
      shellWords(...AS_SERVICE_USER, 'mariadb-install-db', '--no-defaults', ...options, '--force', ...SETTINGS),
      provision(instance, '/usr/sbin/mariadbd', 'mariadb'),
    ];
  },
  command: (instance, data, addresses) => [
    '/usr/sbin/mariadbd',
    ...listening(instance, data, addresses),
    ...(instance.users.length === 0 ? ['--skip-grant-tables'] : []),
  ],
};
