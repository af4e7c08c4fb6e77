import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import type { Server } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Fault, messageOf } from '../../core/domain/errors.ts';
import type { FaultReason } from '../../core/domain/vocabulary.ts';
import { withLock } from '../lock.ts';
import { type Say, errorLine } from '../programs.ts';
import type { Settings } from '../settings.ts';
import { identify, isAlive, type ProcessIdentity } from './process-identity.ts';

/** A server that one home starts, shares between commands and stops. `Address` is JSON that says where it listens. */
export interface Daemon<Address> {
  name: string;
  faultReason: FaultReason;
  stopSignal: NodeJS.Signals;
  /** Runs under the lock, while the server is down. Reusing `previous` lets running workers reconnect. */
  prepare(settings: Settings, say: Say, previous: Address | undefined): Promise<Launch<Address>>;
  answers(address: Address): Promise<boolean>;
  /** Runs under the lock, after the server has stopped. */
  cleanUp?(settings: Settings, address: Address): Promise<void>;
}

export interface Launch<Address> {
  address: Address;
  program: string;
  args: string[];
  env?: NodeJS.ProcessEnv;
  account?: { uid: number; gid: number };
  /** Folders that the server inherits, open, as descriptors 3 and up. */
  openFolders?: string[];
  /** Listening sockets that a Node program is sent, each with a message. It disconnects when it has them all. */
  listeners?: { message: object; listener: Server }[];
}

interface DaemonRecord<Address> extends ProcessIdentity {
  folderInode: number;
  address: Address;
  /** It was told to stop, and did not just die. */
  wasStopped?: boolean;
}

const START_ATTEMPTS = 3;
const START_TIMEOUT_MS = 120_000;
const STOP_TIMEOUT_MS = 45_000;

export function folderOf({ name }: { name: string }, settings: Settings): string {
  return join(settings.home, 'services', name.toLowerCase());
}

export function readRecord<Address>(daemon: Daemon<Address>, settings: Settings): DaemonRecord<Address> | undefined {
  try {
    const folder = folderOf(daemon, settings);
    const record = JSON.parse(readFileSync(join(folder, 'process.json'), 'utf8')) as DaemonRecord<Address>;
    // A record that came with a copy of a home names the original's server.
    return record.folderInode === statSync(folder).ino ? record : undefined;
  } catch {
    return undefined;
  }
}

function writeRecord<Address>(daemon: Daemon<Address>, settings: Settings, record: DaemonRecord<Address>): void {
  const path = join(folderOf(daemon, settings), 'process.json');
  writeFileSync(`${path}.new`, JSON.stringify(record), { mode: 0o600 });
  renameSync(`${path}.new`, path);
}

/** Starts a server again if it has died. Returns false if it was stopped on purpose. */
export async function reviveDaemon<Address>(daemon: Daemon<Address>, settings: Settings, say: Say): Promise<boolean> {
  const record = readRecord(daemon, settings);
  if (record && !record.wasStopped && !isAlive(record)) await ensureDaemon(daemon, settings, say);
  return !record?.wasStopped;
}

export async function ensureDaemon<Address>(daemon: Daemon<Address>, settings: Settings, say: Say): Promise<Address> {
  const known = readRecord(daemon, settings);
  if (known && isAlive(known) && (await daemon.answers(known.address))) return known.address;

  const log = join(folderOf(daemon, settings), 'server.log');
  return withLock(join(folderOf(daemon, settings), 'process'), async () => {
    // A start can lose a race for a port, or meet the last children of a killed server.
    for (let attempt = 0; attempt < START_ATTEMPTS; attempt++) {
      await sleep(attempt * 1000);
      let record = readRecord(daemon, settings);
      if (!record || !isAlive(record)) {
        const launch = await daemon.prepare(settings, say, record?.address);
        if (attempt === 0) say(`Starting ${daemon.name}`);
        record = await start(daemon, settings, launch, log);
      }
      const deadline = Date.now() + START_TIMEOUT_MS;
      while (isAlive(record)) {
        if (await daemon.answers(record.address)) return record.address;
        if (Date.now() > deadline) {
          throw new Fault(daemon.faultReason, `${daemon.name} does not answer. Run "taskmill down", and see ${log}`);
        }
        await sleep(50);
      }
    }
    const why = errorLine(readFileSync(log, 'utf8'));
    throw new Fault(daemon.faultReason, `${daemon.name} did not start (${why}). See ${log}`);
  });
}

async function start<Address>(daemon: Daemon<Address>, settings: Settings, launch: Launch<Address>, log: string) {
  const folder = folderOf(daemon, settings);
  if (existsSync(log)) renameSync(log, `${log}.old`);
  const output = openSync(log, 'a', 0o600);
  const folders = (launch.openFolders ?? []).map((path) => openSync(path, 'r'));
  try {
    const child = spawn(launch.program, launch.args, {
      ...launch.account,
      cwd: '/',
      detached: true,
      // The server outlives this command, so it gets none of the command's tokens.
      env: { PATH: process.env.PATH, HOME: folder, LC_ALL: 'C', ...launch.env },
      stdio: ['ignore', output, output, ...folders, ...(launch.listeners ? (['ipc'] as const) : [])],
    });
    child.unref();
    if (child.pid === undefined) throw (await once(child, 'error'))[0];

    // Recorded at once, so that the server is found even if this command is killed while it waits.
    const record = { ...identify(child.pid), folderInode: statSync(folder).ino, address: launch.address };
    writeRecord(daemon, settings, record);
    // If the server has died, the wait for it says why.
    for (const { message, listener } of launch.listeners ?? []) child.send(message, listener, () => undefined);
    // Node drops the messages of a channel that closes while a program is still loading, so the program closes it.
    if (child.connected) await once(child, 'disconnect');
    return record;
  } catch (error) {
    throw new Fault(daemon.faultReason, `${daemon.name} did not start (${messageOf(error)}). Check ${launch.program}`);
  } finally {
    for (const descriptor of [output, ...folders]) closeSync(descriptor);
    for (const { listener } of launch.listeners ?? []) listener.close();
  }
}

/** Tells whether the server was running. */
export async function stopDaemon<Address>(daemon: Daemon<Address>, settings: Settings): Promise<boolean> {
  if (!existsSync(folderOf(daemon, settings))) return false;
  return withLock(join(folderOf(daemon, settings), 'process'), async () => {
    const record = readRecord(daemon, settings);
    if (!record) return false;
    const wasRunning = isAlive(record);
    writeRecord(daemon, settings, { ...record, wasStopped: true });
    for (const signal of [daemon.stopSignal, 'SIGKILL']) {
      if (isAlive(record)) process.kill(record.pid, signal);
      const deadline = Date.now() + STOP_TIMEOUT_MS;
      while (isAlive(record) && Date.now() < deadline) await sleep(50);
    }
    await daemon.cleanUp?.(settings, record.address);
    return wasRunning;
  });
}
