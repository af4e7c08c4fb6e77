// Each `ensure` is idempotent, safe beside other commands, and quick when its service is up. Heavy packages are
// imported only where they are used. What is started outlives the command, until `stopServices`.
import type { Settings } from '../settings.ts';
import { stopDaemon } from './daemon.ts';
import { dockerServer, stopDockerServer } from './docker-server.ts';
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
