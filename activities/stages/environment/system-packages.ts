import { Fault } from '../../../core/domain/errors.ts';
import { packageIndexLayers } from '../../../core/image/layers.ts';
import { lastLines, oneLine, without } from '../../../core/util/text.ts';
import { packagesFor, placesOf, usualPackages } from '../../../ecosystems/shared/debian-packages.ts';
import type { Need } from '../../../ecosystems/shared/system-needs.ts';
import type { ContainerContext } from '../../context.ts';
import { buildLayers } from './images.ts';

/** apt-file fetches the lists, but its own search takes minutes on such patterns. */
const SEARCH = '/usr/lib/apt/apt-helper cat-file /var/lib/apt/lists/*Contents* | LC_ALL=C grep -aiE -- "$1"';

/** The Debian packages that hold these files, and are not yet `installed`. A file that Debian does not have is left out. */
export async function findSystemPackages(
  ctx: ContainerContext,
  needs: readonly Need[],
  installed: readonly string[] = [],
): Promise<string[]> {
  const unusual = needs.filter((need) => !usualPackages(need));
  const listing = unusual.length > 0 ? await searchContents(ctx, unusual) : '';
  return without(packagesFor(needs, listing, installed), installed);
}

async function searchContents(ctx: ContainerContext, needs: readonly Need[]): Promise<string> {
  const { sandbox, config, signal } = ctx;
  const built = await buildLayers(ctx, packageIndexLayers(sandbox.baseImage));
  if ('failed' in built) {
    throw new Fault('registry-error', `Debian's list of files could not be had: ${oneLine(lastLines(built.log, 6))}`);
  }
  const image = built.image.id;
  const command = ['bash', '-c', SEARCH, '-', `^(${needs.flatMap(placesOf).join('|')})[[:space:]]`];
  const limits = { ...config.tests, timeoutSeconds: 300 };
  return (await sandbox.run({ image, command, network: 'none', limits }, signal)).log;
}
