import type { Stage } from '../../core/vocabulary.ts';
import { reopenErrored } from '../../prisma/store/reopen.ts';
import { continueCollection, type RunOptions } from '../run-collection.ts';
import { withCollection } from '../session.ts';

export function run(name: string, options: RunOptions & { through?: Stage }): Promise<void> {
  return withCollection(name, (session, known) => {
    const settings = { ...known.settings, through: options.through ?? known.settings.through };
    return continueCollection(session, { ...known, settings }, options, () => reopenErrored(session.db, known.id));
  });
}
