import { z } from 'zod';
import { UsageError } from '../errors.ts';
import { DEFAULT_KIND, KINDS, type Kind } from '../kinds.ts';
import { DEFAULT_SOURCES, SOURCE_NAMES } from '../origins.ts';
import { LAST_STAGE, STAGES } from '../stages.ts';
import { Config } from './config.ts';

/** What a collection remembers between commands. */
export const CollectionSettings = z.object({
  kind: z.enum(KINDS).default(DEFAULT_KIND),
  sources: z.array(z.enum(SOURCE_NAMES)).default(DEFAULT_SOURCES),
  config: Config.prefault({}),
  languages: z.array(z.string()).default([]),
  maxRepos: z.number().optional(),
  /** Both ends are included. */
  mergedSince: z.string().optional(),
  mergedUntil: z.string().optional(),
  targetTasks: z.number().optional(),
  maxTasksPerRepo: z.number().optional(),
  through: z.enum(STAGES).default(LAST_STAGE),
});
export type CollectionSettings = z.infer<typeof CollectionSettings>;

export interface Collection {
  id: string;
  name: string;
  architecture: string | null;
  settings: CollectionSettings;
  /** If set, only the candidates that were retried since then are run. The rest wait for `resume`. */
  retriedSince?: Date;
}

/** What a collection remembers, or the defaults for a new one. It keeps its kind for life. */
export function settingsFor(known: Collection | undefined, kind: Kind): CollectionSettings {
  if (!known || known.settings.kind === kind) return known?.settings ?? CollectionSettings.parse({ kind });
  throw new UsageError(`${known.name} is of the kind ${known.settings.kind}. Start another collection.`);
}

/** Such a collection harvests only as far back as its limits need. */
export function hasLimits({ targetTasks, maxTasksPerRepo, through }: CollectionSettings): boolean {
  return (targetTasks ?? maxTasksPerRepo) !== undefined && through !== 'screen';
}

export function isInMergeWindow(mergedAt: string | null, { mergedSince, mergedUntil }: CollectionSettings): boolean {
  if (mergedAt === null) return false;
  const time = Date.parse(mergedAt);
  return !(mergedSince && time < Date.parse(mergedSince)) && !(mergedUntil && time > Date.parse(mergedUntil));
}

/** `--max-repos` is shared evenly, so that the first language cannot use it all. */
export function repositoryQuota(language: string, { languages, maxRepos }: CollectionSettings): number {
  if (maxRepos === undefined) return Infinity;
  const remainder = maxRepos % languages.length;
  return Math.floor(maxRepos / languages.length) + (languages.indexOf(language) < remainder ? 1 : 0);
}
