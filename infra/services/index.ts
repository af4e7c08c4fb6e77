// Each `ensure` is idempotent, safe beside other commands, and quick when its service is up. Heavy packages are
// imported only where they are used. What is started outlives the command, until `stopServices`.
import type { Say } from '../programs.ts';
import type { Settings } from '../settings.ts';
import { readRecord, reviveDaemon, stopDaemon } from './daemon.ts';
import { dockerServer, privateEndpoint, stopDockerServer } from './docker-server.ts';
import { postgresServer } from './postgres-server.ts';
import { temporalServer } from './temporal.ts';

export { ensureBaseImage } from '../base-image.ts';
export type { Say } from '../programs.ts';
export type { DockerEngine } from './docker-client.ts';
export { ensureDocker } from './docker.ts';
export { ensurePostgres } from './postgres.ts';
export { ensureTemporal, type TemporalServer } from './temporal.ts';

/** Stops what this home started, and returns the names of the services that were running. */
export async function stopServices(settings: Settings): Promise<string[]> {
  const stopped = await Promise.all([
    stopDaemon(postgresServer, settings),
    stopDaemon(temporalServer, settings),
    stopDockerServer(settings),
  ]);
  return [postgresServer, temporalServer, dockerServer]
    .filter((_daemon, index) => stopped[index])
    .map(({ name }) => name);
}

/** Starts again those of this home's servers that a command is using, if they have died. False after `taskmill down`. */
export async function reviveServices(
  settings: Settings,
  dockerEndpoint: string | undefined,
  say: Say,
): Promise<boolean> {
  const usesOwnEngine = dockerEndpoint === privateEndpoint(readRecord(dockerServer, settings)?.address ?? '');
  const areWanted = await Promise.all([
    settings.databaseUrl !== undefined || reviveDaemon(postgresServer, settings, say),
    settings.temporal !== undefined || reviveDaemon(temporalServer, settings, say),
    !usesOwnEngine || reviveDaemon(dockerServer, settings, say),
  ]);
  return areWanted.every(Boolean);
}
