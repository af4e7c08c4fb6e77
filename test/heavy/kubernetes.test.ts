// The manifests go to a real API server on loopback. It has no node, so no pod runs.
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { packageFile } from '../../infra/package-files.ts';
import { findMicromamba } from '../../infra/programs.ts';
import { closedPort } from '../infra/scratch.ts';
import { useFolders } from '../support/folders.ts';

const { newFolder } = useFolders();

test("Kubernetes accepts the workers' manifests, and would refuse a wrong field in them", async () => {
  const folder = newFolder();
  const at = (name: string) => join(folder, name);
  const packages = ['etcd', 'kubernetes-server', 'kubernetes-client'];
  const create = ['create', '-y', '-q', '-p', at('env'), '--override-channels', '-c', 'conda-forge', ...packages];
  await execa(findMicromamba()!, create, { env: { MAMBA_ROOT_PREFIX: at('mamba') } });

  const token = randomUUID();
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  await writeFile(at('key.pem'), privateKey.export({ type: 'pkcs1', format: 'pem' }));
  await writeFile(at('tokens.csv'), `${token},tester,1,system:masters\n`);
  const [etcd, peers, port] = [await closedPort(), await closedPort(), await closedPort()];
  function start(program: string, options: Record<string, string | number>): void {
    const args = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
    const server = execa(at(`env/bin/${program}`), args, { reject: false });
    onTestFinished(async () => {
      server.kill('SIGKILL');
      await server;
    });
  }
  start('etcd', {
    'data-dir': at('etcd'),
    'listen-client-urls': `http://127.0.0.1:${etcd}`,
    'advertise-client-urls': `http://127.0.0.1:${etcd}`,
    'listen-peer-urls': `http://127.0.0.1:${peers}`,
  });
  start('kube-apiserver', {
    'etcd-servers': `http://127.0.0.1:${etcd}`,
    'bind-address': '127.0.0.1',
    'advertise-address': '127.0.0.1',
    'endpoint-reconciler-type': 'none',
    'secure-port': port,
    'cert-dir': at('certificates'),
    'token-auth-file': at('tokens.csv'),
    'service-account-issuer': 'https://localhost',
    'service-account-key-file': at('key.pem'),
    'service-account-signing-key-file': at('key.pem'),
    'service-cluster-ip-range': '10.0.0.0/24',
    'allow-privileged': 'true',
  });

  const login = [`--server=https://127.0.0.1:${port}`, `--token=${token}`, `--cache-dir=${at('cache')}`];
  const kubectl = (args: string[], input = '') =>
    execa(at('env/bin/kubectl'), [...login, `--certificate-authority=${at('certificates/apiserver.crt')}`, ...args], {
      input,
      env: { KUBECONFIG: at('none') },
    });
  await vi.waitFor(() => kubectl(['get', 'namespace', 'default']), { timeout: 120_000, interval: 1000 });

  const manifests = await readFile(packageFile('infra/kubernetes.yml'), 'utf8');
  const apply = ['apply', '--validate=strict', '--warnings-as-errors', '--filename=-'];
  const misspelt = manifests.replace('shareProcessNamespace', 'shareProcesses');
  await expect(kubectl([...apply, '--dry-run=server'], misspelt)).rejects.toThrow('unknown field');
  expect((await kubectl(apply, manifests)).stdout.match(/ created$/gm)).toHaveLength(3);
});
