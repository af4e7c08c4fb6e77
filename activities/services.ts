import type { Dispatcher } from 'undici';
import { z } from 'zod';
import { dockerCall, type Engine } from '../clients/docker/engine.ts';
import { ownerOf } from '../clients/docker/images.ts';
import { createMirrors, type Mirrors } from '../clients/git/mirrors.ts';
import { createGitHub, type GitHub } from '../clients/github/client.ts';
import type { ModelAccess } from '../clients/models/access.ts';
import { proxyAgent } from '../clients/proxy.ts';
import type { FunnelStageName } from '../core/domain/stages.ts';
import { architectureOf } from '../core/image/architectures.ts';
import { networkFiles } from '../core/image/network/build-files.ts';
import { endpointsOf } from '../core/image/network/isolation.ts';
import { secretsOf } from '../core/image/network/network.ts';
import { sha256 } from '../core/util/hash.ts';
import { authoritiesFile, authoritiesOf } from '../infra/host-certificates.ts';
import type { Say } from '../infra/programs.ts';
import { ensureBaseImage, ensureDocker, type DockerEngine } from '../infra/services/index.ts';
import type { Settings } from '../infra/settings.ts';
import type { Database } from '../prisma/store/database.ts';

/** That a repository or candidate has left a stage. */
export interface StageEnding {
  stage: FunnelStageName;
  id: string;
  outcome: string;
  reason?: string;
}

export interface Services {
  db: Database;
  github: GitHub;
  mirrors: Mirrors;
  modelAccess: ModelAccess;
  observe: (ending: StageEnding) => void;
}

/** Lets other work have the caller's slot until the wait is over. */
export type WithoutSlot = <T>(wait: Promise<T>) => Promise<T>;

export interface ContainerServices extends Services {
  engine: Engine;
  withoutSlot?: WithoutSlot;
}

function allAuthorities(settings: Settings): string[] {
  const { usual, extra } = authoritiesOf(settings);
  return [...usual, ...extra];
}

export function gitHubFor(settings: Settings): GitHub {
  return createGitHub({
    token: settings.githubToken,
    apiUrl: settings.githubApiUrl,
    authorities: allAuthorities(settings),
  });
}

export function createServices(settings: Settings, db: Database): Services {
  const github = gitHubFor(settings);
  const mirrors = createMirrors(settings.home, github, authoritiesFile(settings));
  let dispatcher: Dispatcher | undefined;
  const modelAccess = {
    variables: settings.apiKeys,
    dispatcher: () => (dispatcher ??= proxyAgent(allAuthorities(settings), 'model-error')),
  };
  return { db, github, mirrors, modelAccess, observe: () => undefined };
}

const Info = z.object({
  ID: z.string(),
  Name: z.string(),
  DockerRootDir: z.string(),
  Architecture: z.string(),
  NCPU: z.number(),
  MemTotal: z.number(),
});

export async function describeEngine({ docker }: DockerEngine) {
  const info = Info.parse(await dockerCall(undefined, () => docker.info()));
  return {
    // The id alone is the same on cloned machines, and before Docker 23 for all engines of one machine.
    host: sha256(JSON.stringify([info.ID, info.Name, info.DockerRootDir])).slice(0, 12),
    architecture: architectureOf(info.Architecture),
    cores: info.NCPU,
    memoryBytes: info.MemTotal,
  };
}

export async function createEngine(settings: Settings, say: Say): Promise<Engine> {
  const engine = await ensureDocker(settings, say);
  say(`Docker engine: ${engine.endpoint}`);
  const files = Object.entries(networkFiles(settings.network, authoritiesOf(settings)));
  return {
    ...engine,
    ...(await describeEngine(engine)),
    owner: ownerOf(settings),
    baseImage: await ensureBaseImage(engine, settings, say),
    network: {
      files: files.map(([path, text]) => ({ path, content: Buffer.from(text) })),
      secrets: secretsOf(settings.network),
      endpoints: endpointsOf(settings.network),
    },
  };
}
