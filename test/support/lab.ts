// Two networks that are joined to each other and to nothing else: an engine's host, and its neighbour.
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa, type ResultPromise } from 'execa';
import { vi } from 'vitest';
import { packageFile } from '../../infra/package-files.ts';
import { connectToEngine } from '../../infra/services/docker-client.ts';
import { findDockerd } from '../../infra/services/docker-server.ts';
import { inBuild } from './online.ts';
import { testEngine } from './services.ts';
import { PATIENTLY } from './taskmill.ts';

const HOST = `ip link set lo up
for address in 10.77.0.1/24 169.254.77.1/24; do ip address add $address dev wire; done
for address in fd77::1/64 fe80::77:1/64; do ip address add $address dev wire nodad; done
ip link set wire up
ip -6 route add default via fd77::2
echo 1 > /proc/sys/net/ipv4/ip_forward`;

const NEIGHBOUR = `ip link set lo up
for address in 10.77.0.2/24 10.77.0.3/24 169.254.77.2/24; do ip address add $address dev wire; done
for address in fd77::2/64 fe80::77:2/64; do ip address add $address dev wire nodad; done
ip link set wire up
ip route add default via 10.77.0.1`;

export async function startLab({ hasBridge }: { hasBridge: boolean }) {
  // A socket's path must be short.
  const folder = await mkdtemp(join(tmpdir(), 'lab-'));
  const running: ResultPromise[] = [];
  const resolvConf = join(folder, 'resolv.conf');
  const endpoint = `unix://${folder}/docker.sock`;

  async function startUntilItPrints(program: string, ...args: string[]): Promise<string> {
    const child = execa(program, args, { reject: false });
    running.push(child);
    const ended = child.then(({ stderr }) => Promise.reject(new Error(stderr)));
    await Promise.race([once(child.stdout, 'data'), ended]);
    return String(child.pid);
  }
  const newNetwork = () => startUntilItPrints('unshare', '--net', 'bash', '-c', 'echo made; exec sleep infinity');
  const into = (pid: string) => ['--target', pid, '--net'];
  const server = [process.execPath, '--import', 'tsx', packageFile('test/support/lab-server.ts')];

  const host = await newNetwork();
  const neighbour = await newNetwork();
  const link = `ip link add wire type veth peer name wire netns ${neighbour}`;
  await execa('nsenter', [...into(host), 'bash', '-ec', `${link}\n${HOST}`]);
  await execa('nsenter', [...into(neighbour), 'bash', '-ec', NEIGHBOUR]);
  await startUntilItPrints('nsenter', ...into(host), ...server, '127.0.0.54', '::1');
  await startUntilItPrints('nsenter', ...into(neighbour), ...server, '169.254.77.2', 'fe80::77:2%wire');

  await writeFile(resolvConf, 'nameserver 169.254.77.2\n');
  await writeFile(join(folder, 'daemon.json'), '{}');
  const dockerd = [
    ...[findDockerd()!, '--host', endpoint, '--config-file', join(folder, 'daemon.json')],
    ...['--data-root', join(folder, 'data'), '--exec-root', join(folder, 'run'), '--pidfile', join(folder, 'pid')],
    ...['--iptables=false', '--ip-forward=false', hasBridge ? '--bip=10.78.0.1/24' : '--bridge=none'],
  ];
  // The engine would use a containerd that it found, and that one's "host" is the real one.
  const mounts = 'mount --bind "$0" /etc/resolv.conf; mkdir -p /run/containerd; mount -t tmpfs lab /run/containerd';
  const withMounts = ['bash', '-ec', `${mounts}; exec "$@"`, resolvConf];
  const options = { reject: false, forceKillAfterDelay: false } as const;
  running.push(execa('nsenter', [...into(host), 'unshare', '--mount', ...withMounts, ...dockerd], options));
  await vi.waitFor(() => connectToEngine(endpoint), PATIENTLY);

  // No registry can be reached from here.
  const shared = await testEngine();
  await inBuild(shared, 'true');
  const helpers = await shared.docker.listImages({ filters: { reference: ['taskmill/isolation'] } });
  const images = [shared.baseImage, ...helpers.flatMap(({ RepoTags }) => RepoTags ?? [])];
  await execa('docker', ['--host', shared.endpoint, 'save', ...images], { buffer: false }).pipe('docker', [
    '--host',
    endpoint,
    'load',
  ]);

  return {
    endpoint,
    useResolver: (address: string) => writeFile(resolvConf, `nameserver ${address}\n`),
    async close() {
      for (const child of running.toReversed()) {
        child.kill();
        await child;
      }
      await rm(folder, { recursive: true });
    },
  };
}
