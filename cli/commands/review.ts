import type { Collection } from '../../core/domain/collections/collection.ts';
import { UsageError } from '../../core/domain/errors.ts';
import { flagsOf, type TaskFilter } from '../../core/domain/tasks/task-filter.ts';
import { plural } from '../../core/util/text.ts';
import { getReviewSummary, startReview } from '../../operations/review/review.ts';
import type { Session } from '../../operations/session.ts';
import { checkFilter } from '../../prisma/store/tasks.ts';
import { drawCalibration, drawReview } from '../output/review.ts';
import { print, printJson, say } from '../output/terminal.ts';
import { withCollection } from '../session.ts';

interface Options extends TaskFilter {
  calibrate?: boolean;
  config?: string;
  detach?: boolean;
  send?: boolean;
  checkPercent?: number;
  json?: boolean;
}

export async function run(name: string, options: Options): Promise<void> {
  const { send, checkPercent, json, calibrate, config, detach, ...filter } = options;
  if ((config ?? detach) && !calibrate) throw new UsageError('--config and --detach go with --calibrate.');
  const [needless] = [
    ...flagsOf({ ...filter, split: undefined }),
    ...(checkPercent === undefined ? [] : ['--check-percent']),
  ];
  if (needless && !send) throw new UsageError(`${needless} goes with --send.`);
  await withCollection(name, async (session, collection) => {
    const { db } = session;
    await checkFilter(db, collection, filter);
    if (send) {
      const sent = await startReview(db, collection, filter, checkPercent);
      say(`Sent ${plural(sent, 'task')} to review. Label them in "taskmill ui".`);
    }
    if (calibrate && (await runCalibration(session, collection, options)) === 'stopped') return;
    const { progress, calibration } = await getReviewSummary(db, collection, filter.split);
    if (json) await printJson({ collection: name, ...progress, calibration });
    else await print([...drawReview(name, progress), ...drawCalibration(calibration)]);
  });
}

async function runCalibration(session: Session, collection: Collection, { split, config, detach }: Options) {
  // Loaded here, so that reading how a review stands does not wait for Temporal's client.
  const [{ calibrate }, { readConfigFile }, { monitor }] = await Promise.all([
    import('../../operations/review/calibrate.ts'),
    import('../input/config-file.ts'),
    import('../monitor.ts'),
  ]);
  const changes = await readConfigFile(config);
  const { ending, fault } = await calibrate(session, collection, { split, changes, detach, monitor });
  if (fault) {
    say(`Some tasks were not judged (${fault}). The same command goes on with them.`);
    process.exitCode = 1;
  }
  return ending;
}
