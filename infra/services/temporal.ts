import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import type { Say } from '../programs.ts';
import type { Settings } from '../settings.ts';
import type { TemporalSettings } from '../temporal-settings.ts';
import { type Daemon, ensureDaemon, folderOf } from './daemon.ts';
import { describeFailure } from './failures.ts';
import { probeTemporal } from './temporal-probe.ts';
import { temporalProgram } from './temporal-program.ts';

export interface TemporalServer extends TemporalSettings {
  uiUrl?: string;
}

interface Ports {
  port: number;
  uiPort: number;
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
    const address = { port: await freePort(previous?.port), uiPort: await freePort(previous?.uiPort) };
    return {
      address,
      program,
      args: [
        ...['server', 'start-dev', '--db-filename', join(folderOf(this, settings), 'temporal.db')],
        ...['--ip', LOOPBACK, '--port', String(address.port), '--ui-port', String(address.uiPort)],
      ],
    };
  },

  answers: (ports) =>
    probeTemporal(serverAt(ports)).then(
      () => true,
      () => false,
    ),
};

function serverAt({ port, uiPort }: Ports): TemporalServer {
  return { address: `${LOOPBACK}:${port}`, namespace: 'default', uiUrl: `http://${LOOPBACK}:${uiPort}` };
}

async function freePort(preferred = 0): Promise<number> {
  const server = createServer().listen(preferred, LOOPBACK);
  try {
    await once(server, 'listening');
  } catch (error) {
    if (preferred === 0) throw error;
    return freePort();
  }
  const { port } = server.address() as AddressInfo;
  server.on('connection', (socket) => socket.destroy());
  await once(server.close(), 'close');
  return port;
}
