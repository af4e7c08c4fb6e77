import { shellWords } from '../../util/shell.ts';
import type { Service, ServiceName } from '../recipe.ts';
import { mariadb, mysql } from './mysql.ts';
import { postgresql } from './postgresql.ts';
import { SERVICE_USER, type Instance, type Server } from './server.ts';

const DISPLAY = 99;

const mongodb: Server = {
  port: 27_017,
  packages: ({ version = '6.0' }) => ({ conda: [`mongodb=${version}`] }),
  initialise: ({ prefix }) => [`${prefix}/bin/mongod --version`],
  command: ({ prefix, port }, data, addresses) => [
    ...[`${prefix}/bin/mongod`, '--dbpath', data, '--port', String(port), '--bind_ip', addresses.join()],
    ...(addresses.length > 1 ? ['--ipv6'] : []),
    // It would size its cache by the host's memory.
    ...['--wiredTigerCacheSizeGB', '0.5'],
  ],
  ready: /waiting for connections/i,
};

const redis: Server = {
  port: 6379,
  packages: () => ({ debian: ['redis-server'] }),
  command: ({ port, users: [user] }, data, addresses) => [
    ...['redis-server', '--port', String(port), '--bind', ...addresses, '--dir', data, '--save', ''],
    ...['--enable-debug-command', 'yes', '--enable-protected-configs', 'yes'],
    ...(user?.password ? ['--requirepass', user.password] : []),
  ],
  ready: /Ready to accept connections/,
};

const memcached: Server = {
  port: 11_211,
  packages: () => ({ debian: ['memcached'] }),
  command: ({ port }, _data, addresses) => ['memcached', `--port=${port}`, `--listen=${addresses.join()}`],
};

const xvfb: Server = {
  // Toolkits draw no text without a font, and some crash.
  packages: () => ({ debian: ['xvfb', 'fonts-dejavu-core'] }),
  command: () => ['Xvfb', `:${DISPLAY}`, '-screen', '0', '1280x1024x24', '-nolisten', 'tcp', '-ac', '-noreset'],
  socket: `/tmp/.X11-unix/X${DISPLAY}`,
  socketPlaces: () => 'install -d -m 1777 /tmp/.X11-unix',
  env: { DISPLAY: `:${DISPLAY}` },
};

export const SERVERS: Record<ServiceName, Server> = { postgresql, mysql, mariadb, mongodb, redis, memcached, xvfb };

export function instanceOf(service: Service): Instance {
  const port = service.port ?? SERVERS[service.name].port ?? 0;
  const home = `/opt/services/${service.name}-${port}`;
  return { ...service, port, prefix: `${home}/server`, template: `${home}/data` };
}

/** What an image needs for a service: its packages, and a bash command line to run once they are installed. */
export function installationOf(service: Service) {
  const server = SERVERS[service.name];
  const instance = instanceOf(service);
  const { prefix, template } = instance;
  const clients = server.clients?.map((name) => `${prefix}/bin/${name}`);
  const commands = [
    `install -d -m 700 -o ${SERVICE_USER} ${template}`,
    ...(server.initialise?.(instance) ?? []),
    ...(clients ? [shellWords('ln', '-sf', ...clients, '/usr/local/bin')] : []),
  ];
  return { packages: server.packages(service), prefix, initialise: commands.join(' && ') };
}

/** The variables that point the tests at these services. */
export function variablesOf(services: readonly Service[] = []): Record<string, string> {
  return Object.fromEntries(services.flatMap(({ name, env }) => Object.entries({ ...env, ...SERVERS[name].env })));
}
