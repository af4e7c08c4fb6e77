import type { Say } from '../infra/programs.ts';
import { ensureBaseImage, ensureDocker } from '../infra/services/index.ts';
import type { Settings } from '../infra/settings.ts';
import type { Database } from '../prisma/store/database.ts';
import type { Engine } from './docker/engine.ts';
import { createMirrors, type Mirrors } from './git/mirrors.ts';
import { createGitHub, type GitHub } from './github/client.ts';

export interface Services {
  db: Database;
  github: GitHub;
  mirrors: Mirrors;
}

export interface ContainerServices extends Services {
  engine: Engine;
}

export function createServices(settings: Settings, db: Database): Services {
  const github = createGitHub({ token: settings.githubToken, apiUrl: settings.githubApiUrl });
  return { db, github, mirrors: createMirrors(settings.home, github) };
}

export async function createEngine(settings: Settings, say: Say): Promise<Engine> {
  const engine = await ensureDocker(settings, say);
  say(`Docker engine: ${engine.endpoint}`);
  return {
    ...engine,
    baseImage: await ensureBaseImage(engine, settings, say),
    proxyVariables: settings.proxyVariables,
  };
}
