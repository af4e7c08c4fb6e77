import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Fault, UsageError } from '../../core/domain/errors.ts';
import { canUseApt, installWithApt, type Say } from '../programs.ts';
import type { Settings } from '../settings.ts';
import { ensureDaemon, readRecord } from './daemon.ts';
import { connectToEngine, currentContext, type DockerEngine } from './docker-client.ts';
import { dockerServer, findDockerd, privateEndpoint } from './docker-server.ts';
import { describeFailure } from './failures.ts';
import { isAlive } from './process-identity.ts';

export async function ensureDocker(settings: Settings, say: Say): Promise<DockerEngine> {
  if (settings.docker.host) {
    return connectToEngine(settings.docker.host).catch((error: unknown) => {
      throw new UsageError(
        `No Docker engine answers at DOCKER_HOST (${describeFailure(error)}). Start it, or unset that.`,
      );
    });
  }

  // A private engine that is running holds this home's images, so it goes before any other.
  const record = readRecord(dockerServer, settings);
  if (record && isAlive(record)) return ensurePrivateEngine(settings, say);

  let found = await findEngine(settings);
  if ('advice' in found && canUseApt() && !findDockerd()) {
    await installWithApt('docker.io', settings, say);
    // Where there is an init system, the package starts an engine itself.
    found = await findEngine(settings);
  }
  if (!('advice' in found)) return found;
  if (canUseApt()) return ensurePrivateEngine(settings, say);
  throw new UsageError(found.advice);
}

export async function ensurePrivateEngine(settings: Settings, say: Say): Promise<DockerEngine> {
  const endpoint = privateEndpoint(await ensureDaemon(dockerServer, settings, say));
  return connectToEngine(endpoint).catch((error: unknown) => {
    throw new Fault('docker-error', `Docker stopped answering (${describeFailure(error)}). Run the command again.`);
  });
}

/** The first engine that answers, or else what the user should do. */
async function findEngine(settings: Settings): Promise<DockerEngine | { advice: string }> {
  const context = currentContext(settings);
  const sockets = ['/var/run/docker.sock', join(settings.docker.configFolder, 'run', 'docker.sock')]
    .filter((path) => existsSync(path))
    .map((path) => ({ endpoint: `unix://${path}`, tlsFolder: undefined }));

  let advice: string | undefined;
  for (const { endpoint, tlsFolder } of context ? [context, ...sockets] : sockets) {
    try {
      return await connectToEngine(endpoint, tlsFolder);
    } catch (error) {
      advice ??=
        (error as NodeJS.ErrnoException).code === 'EACCES'
          ? `You may not use the Docker engine at ${endpoint}. Join the "docker" group and log in again.`
          : `The Docker engine does not answer (${describeFailure(error)}). Start it, or set DOCKER_HOST.`;
    }
  }
  advice ??= 'No Docker engine is running. Install and start Docker Engine or Docker Desktop, or set DOCKER_HOST.';
  return { advice };
}
