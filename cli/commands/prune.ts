import { prune } from '../../activities/disk/prune.ts';
import { plural } from '../../core/text.ts';
import { ensureDocker } from '../../infra/services/index.ts';
import { readSettings } from '../../infra/settings.ts';
import { imagesInUse } from '../../prisma/store/images.ts';
import { print, printJson, say } from '../output/terminal.ts';
import { withSession } from '../session.ts';

export async function run({
  all,
  dryRun = false,
  json,
}: {
  all?: boolean;
  dryRun?: boolean;
  json?: boolean;
}): Promise<void> {
  // On a disk so full that PostgreSQL does not start, --all must still work.
  const kept = all ? new Set<string>() : await withSession(({ db }) => imagesInUse(db));
  const settings = readSettings();
  const pruned = await prune({ engine: await ensureDocker(settings, say), home: settings.home }, kept, dryRun);
  const count = `${plural(pruned.images.length, 'image')} and ${plural(pruned.clones.length, 'clone')}`;
  if (json) await printJson(pruned);
  else if (dryRun) await print([...pruned.images, ...pruned.clones, `Would remove ${count}.`]);
  else await print([`Removed ${count}, and freed ${(pruned.freedBytes / 1e9).toFixed(1)} GB.`]);
}
