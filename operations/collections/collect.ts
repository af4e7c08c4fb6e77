import { CollectionSettings, settingsFor, type Collection } from '../../core/domain/collections/collection.ts';
import { exclusionKeysOf, type Exclusion } from '../../core/domain/collections/exclusions.ts';
import { UNIT_PLURALS } from '../../core/domain/collections/funnel.ts';
import { UsageError } from '../../core/domain/errors.ts';
import { minStarsFor } from '../../core/domain/files/supported-languages.ts';
import { DEFAULT_KIND, KIND_FACTS, type Kind } from '../../core/domain/kinds.ts';
import type { Source } from '../../core/domain/origins.ts';
import type { RepositorySpec } from '../../core/domain/repositories/repository.ts';
import type { Stage } from '../../core/domain/stages.ts';
import { checkWindow } from '../../core/domain/tasks/task-filter.ts';
import { plural } from '../../core/util/text.ts';
import { findCollection, openCollection, usesGitHub } from '../../prisma/store/collections.ts';
import type { Database } from '../../prisma/store/database.ts';
import { addExclusions, forgetExclusions, liveIdentities } from '../../prisma/store/exclusions.ts';
import { changedConfig, type ConfigChanges } from '../config.ts';
import type { JobOptions } from '../jobs/run-job.ts';
import type { Session } from '../session.ts';
import { runCollection, type CollectionRun } from './run.ts';

/** The choices of `taskmill collect`. One that is left out stays as the collection remembers it. */
export interface CollectOptions {
  kind?: Kind;
  sources?: Source[];
  language?: string[];
  maxRepos?: number;
  minStars?: number;
  pr?: number[];
  mergedSince?: string;
  mergedUntil?: string;
  singleIssue?: boolean;
  targetTasks?: number;
  maxTasksPerRepo?: number;
  forgetExclusions?: boolean;
  seed?: number;
  maxBugs?: number;
  repeats?: number;
  strength?: boolean;
  through?: Stage;
  architecture?: string;
}

export interface CollectRequest extends CollectOptions, JobOptions {
  repositories: RepositorySpec[];
  changes?: ConfigChanges;
  /** The collection is removed when the run ends. */
  isTemporary?: boolean;
  /** These can be whole datasets, so they are read only once the rest of the request has been checked. */
  exclusions?: (kind: Kind) => Promise<Exclusion[]>;
}

/** Starts a collection, or adds what is new to one. */
export async function collect(session: Session, name: string, request: CollectRequest): Promise<CollectionRun> {
  const { db, log } = session;
  const { repositories, language: languages, pr: pulls, architecture, detach, monitor, isTemporary } = request;
  const known = await findCollection(db, name);
  const settings = checkRequest(name, known, request);
  const exclusions = (await request.exclusions?.(settings.kind)) ?? [];
  const addsGitHub = languages !== undefined || repositories.some(({ folder }) => !folder);

  return runCollection(session, {
    detach,
    monitor,
    isTemporary,
    architecture,
    known,
    settings,
    needsGitHub: addsGitHub || (known !== undefined && (await usesGitHub(db, known))),
    async open() {
      const specs = repositories.map((spec) => ({ ...spec, pulls }));
      const collection = await openCollection(db, { name, settings, repositories: specs });
      for (const language of languages ?? []) {
        const stars = plural(minStarsFor(language, settings.config.screen), 'star');
        log(`Searching for ${language} repositories with ${stars} or more.`);
      }
      if (request.forgetExclusions) await forgetExclusions(db, collection.id);
      const excluded = exclusions.length > 0 ? await addExclusions(db, collection.id, exclusions) : 0;
      if (excluded > 0) log(`Excluded ${plural(excluded, 'candidate')} that had already been harvested.`);
      return collection;
    },
  });
}

/** Refuses a request that cannot be met, and gives the settings that it leads to. */
export function checkRequest(name: string, known: Collection | undefined, request: CollectRequest): CollectionSettings {
  const { repositories, language: languages, pr: pulls } = request;
  if (!known && !languages && repositories.length === 0) {
    throw new UsageError(`Say what ${name} is to collect, with --language, --repo or --repos-file.`);
  }
  const settings = changedSettings(settingsFor(known, request.kind ?? known?.settings.kind ?? DEFAULT_KIND), request);
  checkWindow('merged', settings.mergedSince, settings.mergedUntil);
  const { unit, hasPullRequests, restoresOriginal } = KIND_FACTS[settings.kind];
  if (!restoresOriginal && (request.seed ?? request.maxBugs) !== undefined) {
    throw new UsageError('--seed and --max-bugs choose synthetic bugs. Add --kind synthetic to a new collection.');
  }
  if (!hasPullRequests && (pulls ?? request.singleIssue ?? request.sources)) {
    throw new UsageError(
      `--pr, --single-issue and --sources choose pull requests. For ${UNIT_PLURALS[unit]}, use --merged-since and --merged-until.`,
    );
  }
  return settings;
}

/** Flags win over the config file, and both over what the collection remembers. */
function changedSettings(before: CollectionSettings, request: CollectRequest): CollectionSettings {
  const { minStars, singleIssue, seed, maxBugs, repeats, strength, language = [], changes = {} } = request;
  const fromFlags = {
    screen: { minStars },
    harvest: { singleIssue },
    synthetic: { seed, maxBugs },
    tests: { repeats },
    strength: { enabled: strength },
  };
  return CollectionSettings.parse({
    ...before,
    ...request,
    languages: [...new Set([...before.languages, ...language])],
    config: changedConfig(before.config, changes, fromFlags),
  });
}

/** What keeps another collection's tasks and live candidates out. */
export async function exclusionsOf(db: Database, { id, name }: Collection, kind: Kind): Promise<Exclusion[]> {
  const exclusions: Exclusion[] = [];
  for await (const identity of liveIdentities(db, id)) {
    exclusions.push(
      ...exclusionKeysOf(identity, kind).map((key) => ({ key, source: `${identity.publicId} in ${name}` })),
    );
  }
  return exclusions;
}
