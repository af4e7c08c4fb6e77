import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type Dockerode from 'dockerode';
import { z } from 'zod';
import { UsageError } from '../../core/domain/errors.ts';
import type { Settings } from '../settings.ts';

export interface DockerEngine {
  docker: Dockerode;
  /** In the form of DOCKER_HOST. */
  endpoint: string;
  /** The network that the engine has to offer. A build reaches it only through the isolation helper. */
  buildNetwork: 'host' | 'default';
}

const TIMEOUT_MS = 10_000;
const CliConfig = z.object({ currentContext: z.string().optional() });
const ContextMeta = z.object({ Endpoints: z.object({ docker: z.object({ Host: z.string() }) }) });

/** Rejects unless an engine answers at `endpoint`. */
export async function connectToEngine(endpoint: string, tlsFolder?: string): Promise<DockerEngine> {
  const { default: Docker } = await import('dockerode');
  const docker = new Docker(clientOptions(endpoint, tlsFolder));
  const networks = await docker.listNetworks({ abortSignal: AbortSignal.timeout(TIMEOUT_MS) });
  return { docker, endpoint, buildNetwork: networks.some(({ Driver }) => Driver === 'bridge') ? 'default' : 'host' };
}

function clientOptions(endpoint: string, tlsFolder: string | undefined): Dockerode.DockerOptions {
  const socketPath = /^(?:unix|npipe):\/\/(.+)/.exec(endpoint)?.[1];
  // What is left out here, dockerode takes from the process's DOCKER_HOST and DOCKER_CERT_PATH.
  if (socketPath) return { socketPath, host: undefined, protocol: 'http' };

  const url = new URL(endpoint.includes('://') ? endpoint : `tcp://${endpoint}`);
  const address = { host: url.hostname, port: url.port };
  if (url.protocol === 'ssh:') {
    return { ...address, protocol: 'ssh', username: url.username, sshOptions: { agent: process.env.SSH_AUTH_SOCK } };
  }
  if (!tlsFolder) return url.protocol === 'https:' ? { ...address, protocol: 'https' } : address;
  const [ca, cert, key] = ['ca', 'cert', 'key']
    .map((name) => join(tlsFolder, `${name}.pem`))
    .map((path) => (existsSync(path) ? readFileSync(path) : undefined));
  return { ...address, protocol: 'https', ca, cert, key };
}

/** The docker CLI's current context, which dockerode knows nothing of. */
export function currentContext({ docker }: Settings): { endpoint: string; tlsFolder?: string } | undefined {
  const name = docker.context ?? readJson(join(docker.configFolder, 'config.json'), CliConfig)?.currentContext;
  if (!name || name === 'default') return undefined;

  const id = createHash('sha256').update(name).digest('hex');
  const meta = readJson(join(docker.configFolder, 'contexts', 'meta', id, 'meta.json'), ContextMeta);
  if (!meta) throw new UsageError(`There is no Docker context "${name}". Choose one from "docker context ls".`);
  const tlsFolder = join(docker.configFolder, 'contexts', 'tls', id, 'docker');
  return { endpoint: meta.Endpoints.docker.Host, tlsFolder: existsSync(tlsFolder) ? tlsFolder : undefined };
}

function readJson<T>(path: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    return undefined;
  }
}
