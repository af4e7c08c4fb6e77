import { plural } from '../../core/util/text.ts';
import { readSettings } from '../../infra/settings.ts';
import { prune, type PruneOptions } from '../../operations/prune.ts';
import { print, printJson, say } from '../output/terminal.ts';

export async function run({ json, ...options }: PruneOptions & { json?: boolean }): Promise<void> {
  const pruned = await prune(readSettings(), say, options);
  const count = `${plural(pruned.images.length, 'image')} and ${plural(pruned.clones.length, 'clone')}`;
  if (json) await printJson(pruned);
  else if (options.dryRun) await print([...pruned.images, ...pruned.clones, `Would remove ${count}.`]);
  else await print([`Removed ${count}, and freed ${(pruned.freedBytes / 1e9).toFixed(1)} GB.`]);
}
