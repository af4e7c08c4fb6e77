import type { Collection } from '../../core/domain/collections/collection.ts';
import type { Stage } from '../../core/domain/stages.ts';
import { plural } from '../../core/util/text.ts';
import { saveSettings, usesGitHub } from '../../prisma/store/collections.ts';
import { reopenErrored, reopenRejections, type Reopened } from '../../prisma/store/reopen.ts';
import type { Selectors } from '../../prisma/store/selectors.ts';
import { changedConfig, type ConfigChanges } from '../config.ts';
import type { JobOptions } from '../jobs/run-job.ts';
import type { Session } from '../session.ts';
import { runCollection, type CollectionRun } from './run.ts';

interface ResumeRequest extends JobOptions {
  changes: ConfigChanges;
  through?: Stage;
}

/** Finishes what is pending, and tries again what errored. */
export function resume(session: Session, known: Collection, request: ResumeRequest): Promise<CollectionRun> {
  return runAgain(session, known, request, () => reopenErrored(session.db, known.id));
}

/** Reopens what the selectors match, and runs it afresh. With no match or on a dry run, there is no `run`. */
export async function retry(
  session: Session,
  known: Collection,
  { selectors, dryRun, ...request }: ResumeRequest & { selectors: Selectors; dryRun?: boolean },
): Promise<{ matches: Reopened; run?: CollectionRun }> {
  const { db, log } = session;
  const matches = await reopenRejections(db, known.id, selectors, true);
  if (dryRun || matches.repositories.length + matches.candidates.length === 0) return { matches };
  const run = await runAgain(session, known, request, async () => {
    log(`Reopened ${describeReopened(await reopenRejections(db, known.id, selectors, false))}.`);
  });
  return { matches, run };
}

export function describeReopened({ repositories, candidates }: Reopened): string {
  const andRepositories =
    repositories.length > 0 ? ` and ${plural(repositories.length, 'repository', 'repositories')}` : '';
  return plural(candidates.length, 'candidate') + andRepositories;
}

/** Runs a stored collection under its changed settings, after `reopen` has made work pending. */
async function runAgain(
  session: Session,
  known: Collection,
  { changes, through = known.settings.through, detach, monitor }: ResumeRequest,
  reopen: () => Promise<void>,
): Promise<CollectionRun> {
  const settings = { ...known.settings, through, config: changedConfig(known.settings.config, changes) };
  const collection = { ...known, settings };
  return runCollection(session, {
    detach,
    monitor,
    known,
    settings,
    needsGitHub: await usesGitHub(session.db, collection),
    async open() {
      await saveSettings(session.db, collection);
      await reopen();
      return collection;
    },
  });
}
