import { cancelJobs } from '../../operations/jobs/cancel.ts';
import { printJson, say } from '../output/terminal.ts';
import { withCollection } from '../session.ts';

export function run(name: string, { json }: { json?: boolean }): Promise<void> {
  return withCollection(name, async (session, collection) => {
    const { cancelled, evaluations } = await cancelJobs(session, collection);
    if (cancelled) say(`Cancelled ${name}. What was finished is kept. Go on with "taskmill resume ${name}".`);
    for (const number of evaluations)
      say(`Cancelled evaluation ${number}. The same "taskmill evaluate" goes on with it.`);
    if (!cancelled && evaluations.length === 0) say(`${name} is not running.`);
    if (json) await printJson({ collection: name, cancelled, evaluations });
  });
}
