import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { gunzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { sha256 } from '../../core/util/hash.ts';
import { textFile, type Dataset, type DatasetImage } from '../../datasets/exporter.ts';
import { sweCi } from '../../datasets/exporters/swe-ci.ts';
import { Outputs } from '../../datasets/output/outputs.ts';
import { useFolders } from '../support/folders.ts';
import { EXPORT_CONTEXT, TASK } from '../support/tasks.ts';

const { newFolder } = useFolders();

/** An image whose archive is its own tag. */
function imageOf(tag: string): DatasetImage {
  return {
    tag,
    buildOutputs: () => Promise.resolve([textFile('version.py', '1')]),
    withLayer: () => Promise.resolve({ image: imageOf(`${tag}-evaluator`) }),
    save: () => Readable.from([tag]),
  };
}

test.each([
  { ecosystem: 'python', image: 'task-evaluator', files: ['.git/HEAD', 'version.py'], progress: /^Writing \S+$/ },
  { ecosystem: 'javascript', image: 'task', files: ['.git/HEAD'], progress: /cannot run: it is not in Python$/ },
])('a task in $ecosystem is written with the image $image', async ({ ecosystem, image, files, progress }) => {
  const lines: string[] = [];
  const repository = {
    cloneUrl: 'https://example.com/lib.git',
    resultPaths: ['tests/test_a.py'],
    gitFolder: () => Promise.resolve([textFile('.git/HEAD', 'ref')]),
  };
  const task = { ...TASK, recipe: { ...TASK.recipe, ecosystem } };
  const dataset: Dataset = {
    name: 'pairs',
    context: EXPORT_CONTEXT,
    outputs: new Outputs(newFolder(), {}),
    hasModels: false,
    tasks: () => Readable.from([{ task, repository: () => Promise.resolve(repository) }]),
    openImages: () => Promise.resolve(() => Promise.resolve(imageOf('task'))),
    card: (options) => Promise.resolve(options?.note ?? ''),
    log: (line) => void lines.push(line),
    writeToStream: () => Promise.reject(new Error('A folder format writes to no stream')),
  };
  const out = newFolder();
  await sweCi.write(dataset, out);

  const code = await readFile(join(out, 'data', task.id, 'code.zip'));
  const saved = await readFile(join(out, 'data', task.id, 'image.tar.gz'));
  expect(Object.keys(unzipSync(code))).toEqual(files);
  expect(gunzipSync(saved).toString()).toBe(image);
  expect(parse(await readFile(join(out, 'metadata', 'default.csv')), { columns: true })).toMatchObject([
    { task_id: task.id, url: repository.cloneUrl, test_gap: '1', image_sha: sha256(saved), code_sha: sha256(code) },
  ]);
  expect(await readFile(join(out, 'README.md'), 'utf8')).toContain('holds the target commit');
  expect(lines).toEqual([expect.stringMatching(progress)]);
});
