// Runs a job's services on loopback, each on a new copy of the data that the image has for it.
import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, chmodSync, closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../core/domain/errors.ts';
import type { Service } from '../core/image/recipe.ts';
import { instanceOf, SERVERS } from '../core/image/services/index.ts';
import { AS_SERVICE_USER, type Instance } from '../core/image/services/server.ts';
import { lastLines, unique } from '../core/util/text.ts';
import { killGroup } from './kill.ts';
import { openMachine, type MovedMachine } from './other-machine.ts';

/** They take a second or two, but a busy machine must not turn that into a failure. */
const START_SECONDS = 120;
const STOP_MS = 5000;
const POLL_MS = 50;

/** Node asks for ::1 first when it is given `localhost`, but many containers have no IPv6. */
function loopbackAddresses(): string[] {
  const hasIpv6 = Object.values(networkInterfaces()).some((each) => each?.some(({ address }) => address === '::1'));
  return hasIpv6 ? ['127.0.0.1', '::1'] : ['127.0.0.1'];
}

async function isListening({ name, port }: Instance): Promise<boolean> {
  const { socket: path } = SERVERS[name];
  const socket = path ? connect(path) : connect(port, '127.0.0.1');
  return once(socket, 'connect')
    .then(() => true)
    .catch(() => false)
    .finally(() => socket.destroy());
}

const hasEnded = ({ exitCode, signalCode }: ChildProcess) => exitCode !== null || signalCode !== null;

export class Services {
  readonly #instances: Instance[];
  readonly #children: { child: ChildProcess; signal: NodeJS.Signals }[] = [];
  #folder?: string;

  constructor(services: readonly Service[] = []) {
    this.#instances = services.map(instanceOf);
  }

  /** Returns whether all of them take requests. They outlive this process unless they are stopped. */
  async start(home: string, moved?: MovedMachine): Promise<boolean> {
    if (this.#instances.length === 0) return true;
    try {
      // Not in /tmp, which some tests empty.
      const folder = (this.#folder = mkdtempSync('/var/tmp/taskmill-services-'));
      chmodSync(folder, 0o755);
      const hosts = unique(this.#instances.flatMap(({ hosts: names }) => names));
      if (hosts.length > 0) appendFileSync('/etc/hosts', `\n127.0.0.1 ${hosts.join(' ')}\n`);
      // Tests compare the server's time with their own.
      const clock = moved && openMachine(moved, home, folder).clockVariables({});
      const started = await Promise.allSettled(this.#instances.map((each) => this.#startOne(each, folder, clock)));
      for (const result of started) if (result.status === 'rejected') throw result.reason;
      return true;
    } catch (error) {
      console.log(`grader: a service did not start: ${messageOf(error)}`);
      return false;
    }
  }

  async #startOne(instance: Instance, folder: string, clock: Record<string, string> = {}): Promise<void> {
    const { name, port, template } = instance;
    const server = SERVERS[name];
    if (await isListening(instance)) throw new Error(`another program is listening in the place of ${name}`);
    const data = join(folder, `${name}-${port}`);
    execFileSync('cp', ['--archive', template, data], { stdio: 'pipe' });
    if (server.socketPlaces) execFileSync('bash', ['-c', server.socketPlaces(instance)], { stdio: 'pipe' });

    const logFile = `${data}.log`;
    const log = openSync(logFile, 'w');
    const [program = '', ...args] = [...AS_SERVICE_USER, ...server.command(instance, data, loopbackAddresses())];
    // The project's variables, such as PGPORT or LD_LIBRARY_PATH, are not for the server.
    const env = { PATH: '/usr/sbin:/usr/bin:/sbin:/bin', LANG: 'C.UTF-8', HOME: data, ...clock };
    const child = spawn(program, args, { cwd: data, env, detached: true, stdio: ['ignore', log, log] });
    closeSync(log);
    await once(child, 'spawn');
    this.#children.push({ child, signal: server.stopSignal ?? 'SIGTERM' });
    child.unref();

    const logged = () => readFileSync(logFile, 'utf8');
    const deadline = performance.now() + START_SECONDS * 1000;
    while (!((server.ready?.test(logged()) ?? true) && (await isListening(instance)))) {
      if (hasEnded(child) || performance.now() > deadline) throw new Error(`${name}\n${lastLines(logged(), 15)}`);
      await sleep(POLL_MS);
    }
  }

  /** Each is asked first, so that it removes its sockets and lock files. */
  async stop(): Promise<void> {
    const running = () => this.#children.filter(({ child }) => !hasEnded(child));
    for (const { child, signal } of running()) child.kill(signal);
    const deadline = performance.now() + STOP_MS;
    while (running().length > 0 && performance.now() < deadline) await sleep(POLL_MS);
    for (const { child } of running()) if (child.pid) killGroup(child.pid);
    if (this.#folder) rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
