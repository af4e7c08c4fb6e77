import { UsageError } from '../../core/domain/errors.ts';
import { describeReopened, retry } from '../../operations/collections/resume.ts';
import type { Selectors } from '../../prisma/store/selectors.ts';
import { readConfigFile } from '../input/config-file.ts';
import { monitor, type JobFlags } from '../monitor.ts';
import { reportRun } from '../output/collection-run.ts';
import { print, printJson, say } from '../output/terminal.ts';
import { withCollection } from '../session.ts';

interface Options extends JobFlags, Selectors {
  config?: string;
  dryRun?: boolean;
}

export async function run(name: string, options: Options): Promise<void> {
  const { stage, outcome, reason, cause, origin, repo, id, dryRun, detach, json } = options;
  if (!(stage ?? outcome ?? reason ?? cause ?? origin ?? repo ?? id)) {
    throw new UsageError('Say what to retry, with --stage, --outcome, --reason, --cause, --origin, --repo or --id.');
  }
  const changes = await readConfigFile(options.config);

  await withCollection(name, async (session, collection) => {
    const { matches, run } = await retry(session, collection, { selectors: options, changes, dryRun, detach, monitor });
    if (run) return reportRun(session.db, run, json);
    const ids = [...matches.repositories, ...matches.candidates];
    if (ids.length > 0) say(`Would reopen ${describeReopened(matches)}.`);
    else say('Nothing to reopen matches, so nothing was changed. An accepted task needs --id or --outcome accepted.');
    if (json) await printJson(matches);
    else if (ids.length > 0) await print(ids);
  });
}
