import type { Job } from '../job.ts';
import type { LockFormat } from './format.ts';
import { npm } from './npm.ts';
import { pnpm } from './pnpm.ts';
import { berry, yarn } from './yarn.ts';

export const LOCK_FORMATS: Record<Job['manager'], LockFormat> = { npm, yarn, berry, pnpm };

/** The lockfile that each writes if it finds none. */
export const LOCKFILE_NAMES: Record<Job['manager'], string> = {
  npm: 'package-lock.json',
  yarn: 'yarn.lock',
  berry: 'yarn.lock',
  pnpm: 'pnpm-lock.yaml',
};
