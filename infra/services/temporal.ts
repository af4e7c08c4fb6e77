import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer, type Server } from 'node:net';
import { join } from 'node:path';
import { UsageError } from '../../core/domain/errors.ts';
import { packageFile } from '../package-files.ts';
import type { Say } from '../programs.ts';
import type { Settings } from '../settings.ts';
import type { TemporalSettings } from '../temporal-settings.ts';
import { type Daemon, ensureDaemon, folderOf } from './daemon.ts';
import { describeFailure } from './failures.ts';
import { loopbackOnlyPrefix } from './loopback-only.ts';
import type { GateMessage } from './temporal-gate.ts';
import { probeTemporal } from './temporal-probe.ts';
import { temporalProgram } from './temporal-program.ts';

export interface TemporalServer extends TemporalSettings {
  uiUrl?: string;
}

interface Ports {
  port: number;
  uiPort: number;
  /** What the gate asks for, where the server stands behind one. */
  key?: string;
}

const LOOPBACK = '127.0.0.1';

export async function ensureTemporal(settings: Settings, say: Say): Promise<TemporalServer> {
  const given = settings.temporal;
  if (!given) return serverAt(await ensureDaemon(temporalServer, settings, say));
  await probeTemporal(given).catch((error: unknown) => {
    throw new UsageError(
      `Cannot use Temporal at ${given.address} (${describeFailure(error)}). ` +
        'Correct the TEMPORAL_ variables, or unset TEMPORAL_ADDRESS for a private server.',
    );
  });
  return given;
}

export const temporalServer: Daemon<Ports> = {
  name: 'Temporal',
  faultReason: 'internal-error',
  stopSignal: 'SIGTERM',

  async prepare(settings, say, previous) {
    const program = await temporalProgram(settings, say);
    const api = await listen(previous?.port);
    const ui = await listen(previous?.uiPort);
    const port = portOf(api);
    const uiPort = portOf(ui);
    const args = [
      ...['server', 'start-dev', '--db-filename', join(folderOf(this, settings), 'temporal.db')],
      ...['--ip', LOOPBACK, '--port', String(port), '--ui-port', String(uiPort)],
      // Priority holds only within a partition, and with the usual four a task can be passed over for an hour.
      ...['Read', 'Write'].map((use) => `--dynamic-config-value=matching.numTaskqueue${use}Partitions=1`),
    ];
    const [enclose, ...options] = loopbackOnlyPrefix() ?? [];
    if (!enclose) {
      await Promise.all([api, ui].map((listener) => once(listener.close(), 'close')));
      return { address: { port, uiPort }, program, args };
    }
    const key = previous?.key ?? randomBytes(24).toString('base64url');
    return {
      address: { port, uiPort, key },
      program: enclose,
      args: [...options, process.execPath, packageFile('dist', 'temporal-gate.js'), program, ...args],
      listeners: [
        { message: { serves: 'api', port, key } satisfies GateMessage, listener: api },
        { message: { serves: 'ui', port: uiPort, key } satisfies GateMessage, listener: ui },
      ],
    };
  },

  answers: (ports) =>
    probeTemporal(serverAt(ports)).then(
      () => true,
      () => false,
    ),
};

function serverAt({ port, uiPort, key }: Ports): TemporalServer {
  const uiUrl = `http://${LOOPBACK}:${uiPort}${key ? `/?key=${key}` : ''}`;
  return { address: `${LOOPBACK}:${port}`, namespace: 'default', uiUrl, ...(key && { apiKey: key, tls: false }) };
}

/** On any free port, if that one is taken. */
async function listen(preferred = 0): Promise<Server> {
  const server = createServer((socket) => socket.destroy()).listen(preferred, LOOPBACK);
  try {
    await once(server, 'listening');
    return server;
  } catch (error) {
    if (preferred === 0) throw error;
    return listen();
  }
}

function portOf(server: Server): number {
  return (server.address() as AddressInfo).port;
}
