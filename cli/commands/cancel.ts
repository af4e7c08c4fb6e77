import { ensureTemporal } from '../../infra/services/index.ts';
import { unfinishedEvaluations } from '../../prisma/store/evaluations.ts';
import { calibrationJob, cancelJob, collectionJob, evaluationJob, withClient } from '../../workers/control.ts';
import { printJson, say } from '../output/terminal.ts';
import { withCollection } from '../session.ts';

export function run(name: string, { json }: { json?: boolean }): Promise<void> {
  return withCollection(name, async ({ db, settings }, { id }) => {
    const evaluations: number[] = [];
    const cancelled = await withClient(await ensureTemporal(settings, say), async (client) => {
      for (const evaluation of await unfinishedEvaluations(db, id)) {
        if (await cancelJob(client, evaluationJob(id, evaluation.id))) evaluations.push(evaluation.number);
      }
      const wasCalibrating = await cancelJob(client, calibrationJob(id));
      return (await cancelJob(client, collectionJob(id))) || wasCalibrating;
    });
    if (cancelled) say(`Cancelled ${name}. What was finished is kept. Go on with "taskmill resume ${name}".`);
    for (const number of evaluations)
      say(`Cancelled evaluation ${number}. The same "taskmill evaluate" goes on with it.`);
    if (!cancelled && evaluations.length === 0) say(`${name} is not running.`);
    if (json) await printJson({ collection: name, cancelled, evaluations });
  });
}
