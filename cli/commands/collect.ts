import { UsageError } from '../../core/domain/errors.ts';
import type { Kind } from '../../core/domain/kinds.ts';
import { checkWindow } from '../../core/domain/tasks/task-filter.ts';
import { collect, type CollectOptions } from '../../operations/collections/collect.ts';
import { dryRun } from '../../operations/collections/dry-run.ts';
import { readConfigFile } from '../input/config-file.ts';
import { readExclusions } from '../input/exclusions.ts';
import { readRepositories } from '../input/repositories.ts';
import { monitor, type JobFlags } from '../monitor.ts';
import { reportRun } from '../output/collection-run.ts';
import { reportDryRun } from '../output/dry-run.ts';
import { withSession } from '../session.ts';

interface Options extends CollectOptions, JobFlags {
  repo?: string[];
  reposFile?: string;
  exclude?: string[];
  config?: string;
  dryRun?: boolean;
}

export async function run(
  name: string,
  { repo, reposFile, exclude, config, json, dryRun: isDryRun, ...options }: Options,
): Promise<void> {
  const changes = await readConfigFile(config);
  const repositories = await readRepositories(repo ?? [], reposFile);
  if (options.pr && repositories.length !== 1) {
    throw new UsageError('--pr needs exactly one --repo. For several repositories, call collect once for each.');
  }
  if (isDryRun && options.detach) throw new UsageError('A dry run cannot be detached. Leave out --detach.');
  checkWindow('merged', options.mergedSince, options.mergedUntil);

  await withSession(async (session) => {
    const exclusions = (kind: Kind) => readExclusions(session.db, name, exclude ?? [], kind);
    const request = { ...options, repositories, changes, exclusions, monitor };
    if (!isDryRun) return reportRun(session.db, await collect(session, name, request), json);
    const result = await dryRun(session, name, request);
    if (result) await reportDryRun(result, json);
  });
}
