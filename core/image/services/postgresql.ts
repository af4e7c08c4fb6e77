import { shellWords } from '../../util/shell.ts';
import { unique, without } from '../../util/text.ts';
import { AS_SERVICE_USER, passwordsOf, type Server } from './server.ts';

const SETTINGS = [
  // Debian's client library looks in the first, and PostgreSQL's own in the second.
  'unix_socket_directories=/var/run/postgresql,/tmp',
  // A container has only 64 MB in /dev/shm.
  'dynamic_shared_memory_type=mmap',
  'max_connections=200',
  'max_prepared_transactions=20',
  // The data is thrown away after the run.
  'fsync=off',
  'synchronous_commit=off',
  'full_page_writes=off',
];

/** It trusts every connection, so tests get in with whatever password they were written for. */
export const postgresql: Server = {
  port: 5432,
  packages: ({ version = '15', extensions }) => ({ conda: [`postgresql=${version}`, ...extensions] }),
  clients: ['psql', 'createdb', 'dropdb', 'createuser', 'dropuser', 'pg_dump', 'pg_restore', 'pg_isready'],
  initialise(instance) {
    const { prefix, template, databases } = instance;
    // A client that is given no user or database asks for those of its own name, and tests run as root.
    const passwords = new Map([['root', ''], ...passwordsOf(instance)]);
    const roles = [...passwords].map(([name, password]) => {
      const login = password ? ` PASSWORD '${password.replaceAll("'", "''")}'` : '';
      return `${name === 'postgres' ? 'ALTER' : 'CREATE'} ROLE "${name}" SUPERUSER CREATEDB CREATEROLE LOGIN${login}`;
    });
    const created = without(unique(['root', ...databases]), ['postgres', 'template0', 'template1']);
    const statements = [...roles, ...created.map((name) => `CREATE DATABASE "${name}"`)];
    const options = ['--username=postgres', '--auth=trust', '--encoding=UTF8', '--locale=C.UTF-8', '-N'];
    const alone = [`${prefix}/bin/postgres`, '--single', '-F', '-D', template, '-c', 'exit_on_error=on', 'postgres'];
    return [
      shellWords(...AS_SERVICE_USER, `${prefix}/bin/initdb`, ...options, template),
      `${shellWords('printf', '%s\\n', ...statements)} | ${shellWords(...AS_SERVICE_USER, ...alone)}`,
    ];
  },
  command: ({ prefix, port }, data, addresses) => [
    ...[`${prefix}/bin/postgres`, '-D', data, '-p', String(port), '-h', addresses.join()],
    ...SETTINGS.flatMap((setting) => ['-c', setting]),
  ],
  ready: /ready to accept connections/,
  stopSignal: 'SIGQUIT',
  socketPlaces: () => 'install -d -m 1777 /var/run/postgresql',
};
