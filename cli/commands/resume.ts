import type { Stage } from '../../core/domain/stages.ts';
import { reopenErrored } from '../../prisma/store/reopen.ts';
import { changedConfig, readConfigFile } from '../input/config-file.ts';
import { continueCollection, type RunOptions } from '../run-collection.ts';
import { withCollection } from '../session.ts';

export async function run(name: string, options: RunOptions & { through?: Stage; config?: string }): Promise<void> {
  const changes = await readConfigFile(options.config);
  await withCollection(name, (session, known) => {
    const { through = known.settings.through } = options;
    const settings = { ...known.settings, through, config: changedConfig(known.settings.config, changes) };
    return continueCollection(session, { ...known, settings }, options, () => reopenErrored(session.db, known.id));
  });
}
