import type { Collection } from '../../core/domain/collections/collection.ts';
import { UsageError } from '../../core/domain/errors.ts';
import { plural } from '../../core/util/text.ts';
import { countPendingAudits, findCalibrationFault, openCalibration } from '../../prisma/store/audit-queue.ts';
import { calibrationJob } from '../../workers/control.ts';
import type { ConfigChanges } from '../config.ts';
import { chooseArchitecture } from '../jobs/architecture.ts';
import { runJob, type JobOptions } from '../jobs/run-job.ts';
import { modelSetupFor } from '../models.ts';
import type { Session } from '../session.ts';

interface CalibrateRequest extends JobOptions {
  split?: string;
  changes: ConfigChanges;
}

/**
 * Has the judges read the tasks that people have reviewed. It repairs nothing, and changes no outcome. `fault` says why
 * some tasks were not judged.
 */
export async function calibrate(session: Session, collection: Collection, request: CalibrateRequest) {
  const { db, settings } = session;
  const { id, name } = collection;
  const { split, detach, monitor } = request;
  const setup = modelSetupFor(settings, collection, ['solver', 'judges'], request);
  const { ending } = await runJob(session, { detach, monitor, needsDocker: true }, async (sandbox) => {
    const architecture = await chooseArchitecture(db, collection, { sandbox });
    if (!(await openCalibration(db, { collectionId: id, split }, setup))) {
      throw new UsageError(`People have settled no task of ${name}. Start with "taskmill review ${name} --send".`);
    }
    return {
      job: calibrationJob(id),
      architecture,
      title: `the calibration of ${name}`,
      followWith: `taskmill review ${name}`,
      resumeWith: 'the same command',
      progress: async () => ({ line: `${plural(await countPendingAudits(db, id, true), 'task')} left to judge` }),
    };
  });
  return { ending, fault: ending === 'finished' ? await findCalibrationFault(db, id) : undefined };
}
