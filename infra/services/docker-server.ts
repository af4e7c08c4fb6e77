import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UsageError } from '../../core/domain/errors.ts';
import { proxyVariables } from '../../core/image/network/network.ts';
import { findPrograms, run } from '../programs.ts';
import type { Settings } from '../settings.ts';
import { type Daemon, ensureDaemon, folderOf, readRecord, stopDaemon } from './daemon.ts';
import { connectToEngine } from './docker-client.ts';
import { isAlive } from './process-identity.ts';
import { makeSocketFolder, removeSocketFolder } from './socket-folder.ts';

const SYSTEM_FOLDERS = ['/usr/sbin', '/usr/bin', '/sbin'];

export function findDockerd(): string | undefined {
  return findPrograms('dockerd', SYSTEM_FOLDERS)[0];
}

export function privateEndpoint(socketFolder: string): string {
  return `unix://${socketFolder}/docker.sock`;
}

export const dockerServer: Daemon<string> = {
  name: 'Docker',
  faultReason: 'docker-error',
  stopSignal: 'SIGTERM',

  async prepare(settings, _say, previous) {
    const program = findDockerd();
    if (!program) throw new UsageError('Install Docker Engine, or set DOCKER_HOST.');
    const folder = folderOf(this, settings);
    // The engine reads both as separators, in mount options and in the address of its own database.
    if (/[,:]/.test(folder)) throw new UsageError('Docker needs a TASKMILL_HOME with no comma or colon in its path.');
    const socketFolder = await makeSocketFolder(previous);
    const pidFile = join(socketFolder, 'docker.pid');
    // The engine trusts these stale pid files, and would wait for, or kill, whatever has those pids now.
    for (const stale of [pidFile, join(socketFolder, 'containerd', 'containerd.pid')]) await rm(stale, { force: true });
    // Keeps the system's daemon.json, which may contradict the flags, from being read.
    await writeFile(join(folder, 'daemon.json'), '{}');

    return {
      address: socketFolder,
      program,
      args: [
        ...['--host', privateEndpoint(socketFolder), '--exec-root', socketFolder, '--pidfile', pidFile],
        ...['--config-file', join(folder, 'daemon.json'), '--data-root', join(folder, 'data')],
        // The host's network and firewall stay as they are.
        ...['--bridge=none', '--iptables=false', '--ip-forward=false', '--ip-masq=false'],
      ],
      env: {
        ...proxyVariables(settings.network),
        PATH: [process.env.PATH, ...SYSTEM_FOLDERS].filter(Boolean).join(':'),
      },
    };
  },

  answers: (socketFolder) =>
    connectToEngine(privateEndpoint(socketFolder)).then(
      () => true,
      () => false,
    ),

  async cleanUp(settings, socketFolder) {
    for (const mount of [...mountsUnder(join(folderOf(this, settings), 'data')), ...mountsUnder(socketFolder)]) {
      await run(['umount', '--lazy', mount], { reason: 'docker-error', failure: `Unmount ${mount} by hand` });
    }
    await removeSocketFolder(socketFolder);
  },
};

export async function stopDockerServer(settings: Settings): Promise<boolean> {
  const record = readRecord(dockerServer, settings);
  // Containers outlive a killed engine, and only an engine can end them.
  if (record && !isAlive(record) && mountsUnder(join(folderOf(dockerServer, settings), 'data')).length > 0) {
    await ensureDaemon(dockerServer, settings, () => undefined).catch(() => undefined);
  }
  return stopDaemon(dockerServer, settings);
}

/** Newest first, which is the order to unmount them in. */
function mountsUnder(folder: string): string[] {
  if (!existsSync(folder)) return [];
  const prefix = `${realpathSync(folder)}/`;
  return readFileSync('/proc/self/mounts', 'utf8')
    .split('\n')
    .map((line) => line.split(' ')[1] ?? '')
    .map((path) => path.replace(/\\(\d{3})/g, (_escape, octal: string) => String.fromCharCode(parseInt(octal, 8))))
    .filter((path) => `${path}/`.startsWith(prefix))
    .reverse();
}
