import { existsSync } from 'node:fs';
import { chown, mkdir, open, readFile, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { run } from '../programs.ts';
import { type Daemon, folderOf } from './daemon.ts';
import { connect } from './postgres-client.ts';
import { type Account, postgresPrograms, serverAccount } from './postgres-programs.ts';
import { makeSocketFolder, removeSocketFolder } from './socket-folder.ts';

export function privateDatabaseUrl(socketFolder: string): string {
  return `postgresql://taskmill@localhost:5432/taskmill?host=${socketFolder}/postgres&sslmode=disable`;
}

export const postgresServer: Daemon<string> = {
  name: 'PostgreSQL',
  faultReason: 'database-error',
  // SIGTERM would wait for every client to leave.
  stopSignal: 'SIGINT',

  async prepare(settings, say, previous) {
    const data = join(folderOf(this, settings), 'data');
    const version = existsSync(data) ? (await readFile(join(data, 'PG_VERSION'), 'utf8')).trim() : undefined;
    const account = await accountFor(data);
    const programs = await postgresPrograms({ version, account }, settings, say);
    if (!version) {
      say('Creating the database');
      await createCluster(data, programs, account);
    }
    // The last server is known to be dead, but PostgreSQL would take a recycled pid for it.
    await rm(join(data, 'postmaster.pid'), { force: true });
    const socketFolder = await makeSocketFolder(previous);
    const sockets = join(socketFolder, 'postgres');
    await makeEmptyFolder(sockets, account);

    return {
      address: socketFolder,
      program: join(programs, 'postgres'),
      args: [
        ...['-D', pathForServer(data, 3, account), '-k', pathForServer(sockets, 4, account)],
        ...['-c', 'listen_addresses=', '-c', 'port=5432', '-c', 'max_connections=200'],
      ],
      account,
      openFolders: [data, sockets],
    };
  },

  async answers(socketFolder) {
    try {
      await (await connect(privateDatabaseUrl(socketFolder))).end();
      return true;
    } catch {
      return false;
    }
  },

  cleanUp: (_settings, socketFolder) => removeSocketFolder(socketFolder),
};

/**
 * An unprivileged account may be barred from the folders above ours, such as /root. It can still enter a folder that
 * it inherited open, by way of /proc, so nobody's permissions need changing.
 */
function pathForServer(folder: string, descriptor: number, account: Account | undefined): string {
  return account ? `/proc/self/fd/${descriptor}` : folder;
}

async function accountFor(data: string): Promise<Account | undefined> {
  const account = await serverAccount();
  if (!account || !existsSync(data)) return account;
  const { uid, gid } = await stat(data);
  if (uid !== 0) return { uid, gid };
  // If root copied this home, root now owns the data, which the server's account must own.
  await run(['chown', '-R', `${account.uid}:${account.gid}`, data], {
    reason: 'database-error',
    failure: `Cannot hand ${data} to the server's account`,
  });
  return account;
}

async function makeEmptyFolder(folder: string, account: Account | undefined): Promise<void> {
  await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  await mkdir(folder, { mode: 0o700 });
  if (account) await chown(folder, account.uid, account.gid);
}

/** Works in another folder, so that an interrupted run never leaves half a cluster at `data`. */
async function createCluster(data: string, programs: string, account: Account | undefined): Promise<void> {
  const draft = `${data}.new`;
  await makeEmptyFolder(draft, account);
  const handle = await open(draft, 'r');
  const target = pathForServer(draft, 3, account);
  const options = {
    ...account,
    reason: 'database-error',
    failure: 'Set DATABASE_URL to use another server, as a private one could not be created',
    cwd: '/',
    extendEnv: false,
    env: { PATH: process.env.PATH, LC_ALL: 'C' },
    // Execa's types admit only a few literal descriptors.
    stdio: ['pipe', 'pipe', 'pipe', handle.fd as 3],
  } as const;
  try {
    // Trust is safe: the only way in is a socket in a folder that nobody else can enter.
    await run([join(programs, 'initdb'), '-D', target, '-U', 'taskmill', '--auth=trust', '--encoding=UTF8'], options);
    await run([join(programs, 'postgres'), '--single', '-D', target, '-c', 'exit_on_error=on', 'postgres'], {
      ...options,
      input: 'CREATE DATABASE taskmill\n',
    });
  } finally {
    await handle.close();
  }
  await rename(draft, data);
}
