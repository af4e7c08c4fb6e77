import { releaseClones } from '../../clients/git/clone-users.ts';
import { openImageStore } from '../../clients/sandboxes.ts';
import { plural } from '../../core/util/text.ts';
import { readSettings } from '../../infra/settings.ts';
import { prune } from '../../operations/prune.ts';
import { getImageUses, imagesInUse } from '../../prisma/store/images.ts';
import { print, printJson, say } from '../output/terminal.ts';
import { withSession } from '../session.ts';

interface Options {
  all?: boolean;
  shared?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export async function run({ all = false, shared = false, dryRun = false, json }: Options): Promise<void> {
  const settings = readSettings();
  const store = await openImageStore(settings, say);
  const known = await withSession(async ({ db }) => ({
    needed: all ? new Set<string>() : await imagesInUse(db),
    used: new Set((await getImageUses(db, store.host)).keys()),
  })).catch((error: unknown) => {
    // On a disk so full that PostgreSQL does not start, --all must still work.
    if (!all) throw error;
    return { needed: new Set<string>(), used: new Set<string>() };
  });
  if (!all) await withSession(({ db }) => releaseClones(db, settings.home));
  const pruned = await prune({ store, home: settings.home }, { ...known, shared, dryRun });
  const count = `${plural(pruned.images.length, 'image')} and ${plural(pruned.clones.length, 'clone')}`;
  if (json) await printJson(pruned);
  else if (dryRun) await print([...pruned.images, ...pruned.clones, `Would remove ${count}.`]);
  else await print([`Removed ${count}, and freed ${(pruned.freedBytes / 1e9).toFixed(1)} GB.`]);
}
