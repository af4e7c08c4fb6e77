import type { Database } from '../prisma/store/database.ts';
import type { Engine } from './docker/engine.ts';
import type { Mirrors } from './git/mirrors.ts';
import type { GitHub } from './github/client.ts';

export interface Services {
  db: Database;
  github: GitHub;
  mirrors: Mirrors;
}

export interface ContainerServices extends Services {
  engine: Engine;
}
