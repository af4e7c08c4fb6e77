// SWE-CI's layout: metadata/default.csv, and data/ID/code.zip and image.tar.gz for each task.
import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import { zipSync } from 'fflate';
import { Fault } from '../../core/domain/errors.ts';
import type { Task } from '../../core/domain/tasks/task.ts';
import { layerOn, type Layer } from '../../core/image/layers.ts';
import { sha256 } from '../../core/util/hash.ts';
import { lastLines, oneLine } from '../../core/util/text.ts';
import type { Dataset, DatasetImage, DatasetTask, Exporter } from '../exporter.ts';
import { checkIsExport, writeFolderDataset } from '../output/folder-dataset.ts';

const COLUMNS = [
  ...['task_id', 'repo_name', 'url', 'licence', 'current_sha', 'target_sha'],
  ...['test_gap', 'image_sha', 'code_sha'],
] as const;
type Row = Record<(typeof COLUMNS)[number], string | number>;

const CARD_NOTE = 'Each `code.zip` holds the target commit, which is the answer. Never give it to an agent whole.';
const MAX_OUTPUT_MB = 256;
/** The earliest that a zip file can hold, in any time zone. */
const ZIP_DATE = new Date(1980, 0, 2);

export const sweCi: Exporter = {
  kinds: ['evolution'],
  output: 'folder',
  images: 'copied',
  async write(dataset, out) {
    await checkIsExport(out, 'code.zip');
    const imageOf = await dataset.openImages();
    async function fill(root: string): Promise<void> {
      const rows: Row[] = [];
      for await (const entry of dataset.tasks()) {
        rows.push(await writeTask(dataset, entry, imageOf, join(root, 'data', entry.task.id)));
      }
      const metadata = stringify(rows, { header: true, columns: COLUMNS, escape_formulas: true });
      await mkdir(join(root, 'metadata'));
      await writeFile(join(root, 'metadata', 'default.csv'), metadata);
    }
    return writeFolderDataset(dataset, out, fill, { note: CARD_NOTE });
  },
};

async function writeTask(
  dataset: Dataset,
  entry: DatasetTask,
  imageOf: (entry: DatasetTask) => Promise<DatasetImage>,
  folder: string,
): Promise<Row> {
  const { task } = entry;
  const repository = await entry.repository();
  const whyNot = whyNotForEvaluator(task, repository.resultPaths);
  dataset.log(`Writing ${task.id}${whyNot ? `, which SWE-CI's own evaluator cannot run: ${whyNot}` : ''}`);
  const image = await imageOf(entry);
  const git = await repository.gitFolder();
  // The evaluator runs a checkout of its own, which would lack what installing the project wrote, such as a version file.
  const outputs = whyNot ? [] : await image.buildOutputs(MAX_OUTPUT_MB * 2 ** 20);
  if (!outputs) dataset.log(`  Its build outputs are over ${MAX_OUTPUT_MB} MB, and are left out of code.zip.`);
  const files = [...git, ...(outputs ?? [])];
  const code = zipSync(Object.fromEntries(files.map(({ path, content }) => [path, content])), { mtime: ZIP_DATE });

  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'code.zip'), code);
  return {
    task_id: task.id,
    repo_name: task.repo,
    url: repository.cloneUrl,
    licence: task.license ?? '',
    current_sha: task.change.baseCommit,
    target_sha: task.change.resultCommit,
    test_gap: task.tests.failToPass.length,
    image_sha: await saveImage(whyNot ? image : await withEvaluator(image, task), join(folder, 'image.tar.gz')),
    code_sha: sha256(code),
  };
}

/** Returns the file's SHA-256. */
async function saveImage(image: DatasetImage, path: string): Promise<string> {
  const hash = createHash('sha256');
  const zipped = createGzip({ level: 1 }).on('data', (chunk: Buffer) => hash.update(chunk));
  await pipeline(image.save(), zipped, createWriteStream(path));
  return hash.digest('hex');
}

async function withEvaluator(image: DatasetImage, task: Task): Promise<DatasetImage> {
  const built = await image.withLayer(evaluatorLayer(image.tag, task));
  if ('image' in built) return built.image;
  throw new Fault(
    'registry-error',
    `pytest-json-report could not be added to ${task.id}: ${oneLine(lastLines(built.log, 5))}`,
  );
}

/** SWE-CI's evaluator runs pytest on a top-level `tests` folder, and nothing else. */
function whyNotForEvaluator({ recipe }: Task, targetPaths: readonly string[]): string | undefined {
  if (recipe.ecosystem !== 'python') return 'it is not in Python';
  return targetPaths.some((path) => path.startsWith('tests/')) ? undefined : 'its target has no top-level tests folder';
}

/** What that evaluator needs beyond a Python task's image. No package that is there changes its version. */
function evaluatorLayer(image: string, { recipe }: Task): Layer {
  const frozen = 'python -m pip list --format=freeze --exclude-editable > /tmp/frozen.txt';
  const install = 'python -m pip install --no-cache-dir -c /tmp/frozen.txt pytest pytest-json-report';
  const given = recipe.tests[0]?.env ?? {};
  // Otherwise one test file that does not import on the current source stops pytest, and the evaluator drops the task.
  const options = `${given.PYTEST_ADDOPTS ?? recipe.env.PYTEST_ADDOPTS ?? ''} --continue-on-collection-errors --maxfail=0`;
  return layerOn(image, `${frozen} && ${install}`, { ...given, PYTEST_ADDOPTS: options.trim() });
}
