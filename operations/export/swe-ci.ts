import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { zipSync } from 'fflate';
import { loadContext, type ContainerContext } from '../../activities/context.ts';
import { createServices } from '../../activities/services.ts';
import { buildLayers, provenImage } from '../../activities/stages/environment/images.ts';
import { say } from '../../cli/output/terminal.ts';
import { openEngine } from '../../cli/preflight.ts';
import type { Session } from '../../cli/session.ts';
import { snapshotOf } from '../../clients/git/snapshot.ts';
import { isSafePath, readTree } from '../../clients/git/tree.ts';
import { inFolder, readFiles, type ArchiveFile } from '../../clients/sandbox/archive.ts';
import { builderOf } from '../../clients/sandbox/layers.ts';
import { Fault } from '../../core/domain/errors.ts';
import type { Task } from '../../core/domain/tasks/task.ts';
import { sha256 } from '../../core/util/hash.ts';
import { lastLines, oneLine } from '../../core/util/text.ts';
import {
  evaluatorLayer,
  SWE_CI_FOLDERS,
  sweCiMetadata,
  sweCiRow,
  whyNotForEvaluator,
} from '../../datasets/exporters/swe-ci.ts';
import type { Dataset, Written } from '../../datasets/output/datasets.ts';
import { CARD, checkIsExport } from '../../datasets/output/outputs.ts';

const MAX_OUTPUT_BYTES = 256 * 2 ** 20;
const OUTPUTS = '/tmp/outputs.tar';
/** The earliest that a zip file can hold, in any time zone. */
const ZIP_DATE = new Date(1980, 0, 2);

export async function writeSweCi(
  { settings, db }: Session,
  dataset: Dataset,
  out: string,
  signal: AbortSignal,
): Promise<Written> {
  const card = join(out, CARD);
  await checkIsExport(out, 'code.zip');
  const services = { ...createServices(settings, db), sandbox: await openEngine(settings) };
  await dataset.outputs.write(out, async (partial) => {
    await mkdir(join(partial, SWE_CI_FOLDERS.metadata), { recursive: true });
    const rows = [];
    for await (const { task, candidateId } of dataset.tasks()) {
      const ctx = await loadContext(services, candidateId, signal);
      const sums = await writeTask(ctx, task, join(partial, SWE_CI_FOLDERS.data, task.id));
      rows.push(sweCiRow(task, ctx.repository.facts?.cloneUrl ?? '', sums));
    }
    await writeFile(join(partial, SWE_CI_FOLDERS.metadata, 'default.csv'), sweCiMetadata(rows));
    await writeFile(join(partial, CARD), await dataset.card());
  });
  return { path: out, card };
}

async function writeTask(ctx: ContainerContext, task: Task, folder: string) {
  const { baseCommit, resultCommit } = task.change;
  const git = await ctx.git();
  const whyNot = whyNotForEvaluator(task, (await readTree(git, resultCommit)).paths);
  say(`Writing ${task.id}${whyNot ? `, which SWE-CI's own evaluator cannot run: ${whyNot}` : ''}`);
  const { tag } = await provenImage(ctx, task);
  const commits = await snapshotOf({ git, commit: baseCommit }, [{ git, commit: resultCommit }], 'stable', ctx.signal);
  const files = [...inFolder('.git', commits), ...(whyNot ? [] : await buildOutputs(ctx, tag))];
  const code = zipSync(Object.fromEntries(files.map(({ path, content }) => [path, content])), { mtime: ZIP_DATE });

  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'code.zip'), code);
  const image = await saveImage(ctx, whyNot ? tag : await withEvaluator(ctx, tag, task), join(folder, 'image.tar.gz'));
  return { image, code: sha256(code) };
}

/** The evaluator runs a checkout of its own, which would lack what installing the project wrote, such as a version file. */
async function buildOutputs({ sandbox, config, signal }: ContainerContext, image: string): Promise<ArchiveFile[]> {
  const list = 'git ls-files -z --others --exclude=__pycache__ | tar --null --verbatim-files-from -T -';
  const job = { image, command: ['bash', '-c', `${list} -cf ${OUTPUTS}`], outputs: { [OUTPUTS]: MAX_OUTPUT_BYTES } };
  const archive = (await sandbox.run({ ...job, network: 'none', limits: config.tests }, signal)).outputs.get(OUTPUTS);
  if (!archive) say('  Its build outputs are over 256 MB, and are left out of code.zip.');
  return (archive ? await readFiles(archive) : []).filter(({ path }) => isSafePath(path) && !/^\/|\\/.test(path));
}

async function withEvaluator(ctx: ContainerContext, image: string, task: Task): Promise<string> {
  const built = await buildLayers(ctx, [evaluatorLayer(image, task)]);
  if ('image' in built) return built.image.tag;
  throw new Fault(
    'registry-error',
    `pytest-json-report could not be added to ${task.id}: ${oneLine(lastLines(built.log, 5))}`,
  );
}

/** Saved by its tag, which the evaluator reads from it. Returns the file's SHA-256. */
async function saveImage({ sandbox, signal }: ContainerContext, tag: string, path: string): Promise<string> {
  const saved = await builderOf(sandbox, `save ${tag}`).save(tag, signal);
  const hash = createHash('sha256');
  const zipped = createGzip({ level: 1 }).on('data', (chunk: Buffer) => hash.update(chunk));
  await pipeline(saved, zipped, createWriteStream(path), { signal });
  return hash.digest('hex');
}
