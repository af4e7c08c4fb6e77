import { createWriteStream } from 'node:fs';
import { mkdir, readdir, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { glob } from 'tinyglobby';
import { lockfilesKey } from '../../activities/stages/environment/lockfiles.ts';
import { clonesOfCollection, releaseClones } from '../../clients/git/clone-users.ts';
import { packHistory } from '../../clients/git/pack-history.ts';
import { builderOf, lineageIn } from '../../clients/sandbox/layers.ts';
import { openSandbox } from '../../clients/sandboxes.ts';
import type { Collection } from '../../core/domain/collections/collection.ts';
import { ALL_TASKS } from '../../core/domain/collections/split.ts';
import { UsageError } from '../../core/domain/errors.ts';
import { plural, unique } from '../../core/util/text.ts';
import { Outputs } from '../../datasets/output/outputs.ts';
import { inChunks } from '../../prisma/store/database.ts';
import { getValidatedImages } from '../../prisma/store/rechecks.ts';
import { findTasks } from '../../prisma/store/tasks.ts';
import { dumpCollection, harvestedOf, latestMigration } from '../../prisma/store/transfer/dump.ts';
import { recheckTasks } from '../export/recheck.ts';
import type { ShowProgress } from '../progress.ts';
import type { Session } from '../session.ts';
import { cloneFolder, MANIFEST, rowsFile, savedName, type Manifest } from './manifest.ts';

interface SaveRequest {
  out: string;
  force?: boolean;
  signal: AbortSignal;
  showProgress: ShowProgress;
}

const EVERY_TASK = { split: ALL_TASKS, includeDropped: true };
/** They are all named in one request's address. */
const IMAGES_A_FILE = 1000;

/** Writes a collection with the very images that its tasks were validated in, and the history of their commits. */
export async function saveCollection(session: Session, collection: Collection, request: SaveRequest) {
  const { db, settings } = session;
  const { out, force, signal, showProgress } = request;
  const { id, name, architecture } = collection;
  const outputs = new Outputs(settings.home, { force });
  // Even with --force, a folder of other things is never replaced.
  const present = await readdir(out).catch((): string[] => []);
  if (present.length > 0 && !present.includes(MANIFEST))
    throw new UsageError(`${out} holds other files. Name a new or empty folder.`);
  await outputs.check(out);
  await recheckTasks(session, { collection, filter: EVERY_TASK, need: 'copied', signal, showProgress });

  const tasks = (await findTasks(db, id, EVERY_TASK)).map(({ candidateId }) => candidateId);
  const tags = unique([...(await getValidatedImages(db, tasks)).values()].map(({ tag }) => tag));
  const progress = { line: 'writing the rows and the history' };
  let bytes = 0;
  const writing = outputs.write(out, async (folder) => {
    const clones = await saveRowsAndHistory(session, id, folder, signal);
    progress.line = `writing ${plural(tags.length, 'image')}`;
    const images = tags.length > 0 ? await saveImages(session, tags, folder, signal) : { images: [], imageFiles: [] };
    const sizes: Manifest['sizes'] = {};
    for (const path of (await glob('**', { cwd: folder })).sort())
      bytes += sizes[path] = (await stat(join(folder, path))).size;
    const manifest: Manifest = { name, migration: await latestMigration(db), architecture, sizes, ...images, clones };
    await writeFile(join(folder, MANIFEST), JSON.stringify(manifest, null, 2));
  });
  await showProgress(() => Promise.resolve(progress), writing);
  return { collection: name, path: out, tasks: tasks.length, images: tags.length, bytes };
}

async function saveRowsAndHistory(
  { db, settings }: Session,
  collectionId: string,
  folder: string,
  signal: AbortSignal,
) {
  const layers = new Set<string>();
  const commits = new Map<number, string[]>();
  for await (const { repositoryId, recipe, ...change } of harvestedOf(db, collectionId)) {
    const own = commits.get(repositoryId) ?? [];
    own.push(change.baseCommit, change.resultCommit, ...(recipe?.submodules ?? []).map(({ commit }) => commit));
    commits.set(repositoryId, own);
    if (recipe) for (const { layer } of recipe.lockfiles ?? []) layers.add(lockfilesKey(change, recipe, layer));
  }
  await dumpCollection(db, { collectionId, layers: [...layers] }, async (table, lines) => {
    await mkdir(dirname(rowsFile(folder, table)), { recursive: true });
    await pipeline(lines, createGzip(), createWriteStream(rowsFile(folder, table)), { signal });
  });

  // This also marks the clones of an earlier release with their users.
  await releaseClones(db, settings.home);
  const clones: Manifest['clones'] = [];
  for (const [path, users] of await clonesOfCollection(settings.home, collectionId)) {
    const name = basename(path);
    const wanted = users.flatMap(({ id }) => commits.get(id) ?? []);
    if (await packHistory(path, unique(wanted), cloneFolder(folder, name), signal)) {
      clones.push({ name, users: users.map(({ id, isForSubmodule }) => ({ id, isForSubmodule })) });
    }
  }
  return clones;
}

async function saveImages({ settings }: Session, tags: string[], folder: string, signal: AbortSignal) {
  const builder = builderOf(await openSandbox(settings, () => undefined), 'save images');
  const stored = await builder.store.list();
  const lineageOf = lineageIn(stored);
  const byTag = new Map(stored.flatMap((image) => image.tags.map((tag) => [tag, image] as const)));
  const found = tags.flatMap((tag) => [byTag.get(tag)].flatMap((image) => (image ? { tag, image } : [])));

  const imageFiles: string[] = [];
  for (const chunk of inChunks(unique(found.map(({ image }) => image)), IMAGES_A_FILE)) {
    const file = `images-${imageFiles.length + 1}.tar`;
    // Their parents add no bytes, and tell the other engine's disk budget which layers they share.
    const parents = unique(chunk.flatMap(lineageOf)).filter((image) => !chunk.includes(image));
    try {
      for (const { id } of chunk) await builder.tag(id, savedName(id));
      const archive = await builder.save(
        [...chunk.map(({ id }) => savedName(id)), ...parents.map(({ id }) => id)],
        signal,
      );
      await pipeline(archive, createWriteStream(join(folder, file)), { signal });
    } finally {
      await Promise.allSettled(chunk.map(({ id }) => builder.untag(savedName(id))));
    }
    imageFiles.push(file);
  }
  return { images: found.map(({ tag, image }) => ({ tag, id: image.id })), imageFiles };
}
