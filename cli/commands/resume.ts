import type { Stage } from '../../core/domain/stages.ts';
import { resume } from '../../operations/collections/resume.ts';
import { readConfigFile } from '../input/config-file.ts';
import { monitor, type JobFlags } from '../monitor.ts';
import { reportRun } from '../output/collection-run.ts';
import { withCollection } from '../session.ts';

export async function run(name: string, options: JobFlags & { through?: Stage; config?: string }): Promise<void> {
  const { through, detach, json } = options;
  const changes = await readConfigFile(options.config);
  await withCollection(name, async (session, collection) => {
    await reportRun(session.db, await resume(session, collection, { changes, through, detach, monitor }), json);
  });
}
