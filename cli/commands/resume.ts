import type { Stage } from '../../core/vocabulary.ts';
import { saveSettings, usesGitHub } from '../../prisma/store/collections.ts';
import { reopenErrored } from '../../prisma/store/reopen.ts';
import { runCollection, type RunOptions } from '../run-collection.ts';
import { withCollection } from '../session.ts';

export function run(name: string, options: RunOptions & { through?: Stage }): Promise<void> {
  return withCollection(name, async (session, known) => {
    const { db } = session;
    const collection = {
      ...known,
      settings: { ...known.settings, through: options.through ?? known.settings.through },
    };
    await runCollection(session, {
      ...options,
      settings: collection.settings,
      needsGitHub: await usesGitHub(db, collection),
      async open() {
        await saveSettings(db, collection);
        await reopenErrored(db, collection.id);
        return collection;
      },
    });
  });
}
