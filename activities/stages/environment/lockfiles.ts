// The lockfiles that a layer's first build wrote. Every later build, on any host or from an export, starts from them.
import { posix } from 'node:path';
import type { ArchiveFile } from '../../../clients/sandbox/archive.ts';
import { restoresOriginal } from '../../../core/domain/kinds.ts';
import { layersOf, OFFICIAL_IMAGE, type Layer } from '../../../core/image/layers.ts';
import { withoutSecrets } from '../../../core/image/network/network.ts';
import { WORKDIR, type Lockfile, type Recipe } from '../../../core/image/recipe.ts';
import { getResolvedFiles, hasResolvedFiles, saveResolvedFiles } from '../../../prisma/store/resolved-files.ts';
import type { CandidateContext, ContainerContext } from '../../context.ts';

const MAX_LOCKFILE_BYTES = 32 * 2 ** 20;
/** Yarn writes down where it got each package, and others may not reach this host's mirror. */
const NPM_TARBALL = /https?:\/\/[^\s"']+?\/((?:@[\w.-]+\/)?[\w.-]+\/-\/[^\s"']+\.tgz)/g;

function tagOf(layers: Layer[], name: Lockfile['layer']): string {
  // The first task layer does the building, and the last dependency layer the installing.
  const isNamed = (layer: Layer) => layer.name === name;
  return (name === 'task' ? layers.find(isNamed) : layers.findLast(isNamed))?.tag ?? '';
}

/** Tags depend on the host's base image, so the key is the tag that the official image would give. */
export function lockfilesKey(
  change: { baseCommit: string; resultCommit: string; method: string },
  recipe: Recipe,
  name: Lockfile['layer'],
): string {
  // Synthetic bugs get the versions that the unbroken code was verified with.
  const commit = restoresOriginal(change) ? change.resultCommit : change.baseCommit;
  return tagOf(layersOf(recipe, commit, OFFICIAL_IMAGE), name);
}

export async function storedLockfiles(
  ctx: CandidateContext,
  recipe: Recipe,
  name: Lockfile['layer'],
): Promise<ArchiveFile[]> {
  return recipe.lockfiles ? getResolvedFiles(ctx.db, lockfilesKey(ctx.change, recipe, name)) : [];
}

/** Reads the lockfiles out of layers that have been built, unless they are stored already. */
export async function storeLockfiles(ctx: ContainerContext, recipe: Recipe, layers: Layer[]): Promise<void> {
  const { db, sandbox, config, signal } = ctx;
  const secrets = sandbox.builder?.secrets ?? [];
  const placeOf = ({ path, keptAt }: Lockfile) => keptAt ?? posix.join(WORKDIR, path);
  for (const name of ['dependencies', 'task'] as const) {
    const wanted = recipe.lockfiles?.filter(({ layer }) => layer === name) ?? [];
    if (wanted.length === 0) continue;
    const key = lockfilesKey(ctx.change, recipe, name);
    if (await hasResolvedFiles(db, key)) continue;
    const limits = Object.fromEntries(wanted.map((lockfile) => [placeOf(lockfile), MAX_LOCKFILE_BYTES]));
    const job = { image: tagOf(layers, name), command: ['/bin/true'], outputs: limits, limits: config.tests };
    const { outputs } = await sandbox.run({ ...job, network: 'none' }, signal);
    const files = wanted.flatMap((lockfile) => {
      const text = outputs.get(placeOf(lockfile))?.toString().replace(NPM_TARBALL, 'https://registry.npmjs.org/$1');
      return text ? [{ path: lockfile.path, content: Buffer.from(withoutSecrets(text, secrets)) }] : [];
    });
    await saveResolvedFiles(db, key, files);
  }
}
