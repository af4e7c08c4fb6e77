import type { Collection } from '../core/domain/collections/collection.ts';
import { UsageError } from '../core/domain/errors.ts';
import { plural } from '../core/util/text.ts';
import { countPendingAudits, findCalibrationFault, openCalibration } from '../prisma/store/audit-queue.ts';
import { calibrationJob } from '../workers/control.ts';
import { chooseArchitecture } from './architecture.ts';
import { readModelSetup } from './input/model-setup.ts';
import { say } from './output/terminal.ts';
import { runJob } from './run-job.ts';
import type { Session } from './session.ts';

interface Options {
  split?: string;
  config?: string;
  detach?: boolean;
}

/** Returns whether there is anything to print. It repairs nothing, and changes no outcome. */
export async function runCalibration(session: Session, collection: Collection, options: Options): Promise<boolean> {
  const { db, settings } = session;
  const { id, name } = collection;
  const setup = await readModelSetup(settings, collection, ['solver', 'judges'], options);
  const { ending } = await runJob(session, { ...options, needsDocker: true }, async (sandbox) => {
    const architecture = await chooseArchitecture(db, collection, { sandbox });
    if (!(await openCalibration(db, { collectionId: id, split: options.split }, setup))) {
      throw new UsageError(`People have settled no task of ${name}. Start with "taskmill review ${name} --send".`);
    }
    const words = { title: `the calibration of ${name}`, follow: `taskmill review ${name}`, goOn: 'the same command' };
    const progress = async () => ({ line: `${plural(await countPendingAudits(db, id, true), 'task')} left to judge` });
    return { job: calibrationJob(id), architecture, ...words, progress };
  });
  const fault = ending === 'finished' && (await findCalibrationFault(db, id));
  if (fault) {
    say(`Some tasks were not judged (${fault}). The same command goes on with them.`);
    process.exitCode = 1;
  }
  return ending !== 'stopped';
}
