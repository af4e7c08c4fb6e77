// Synthetic bugs in real images: each language gives a task, and no layer of its image has the original.
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { bugsIn } from '../../activities/kinds/synthetic/list.ts';
import { treeOf } from '../../core/util/tree.ts';
import { ensureDocker } from '../../infra/services/index.ts';
import type { VerifiedBaseline } from '../../prisma/store/bugs.ts';
import { BUG_PROJECTS, SECRET } from '../support/bug-projects.ts';
import { useFolders } from '../support/folders.ts';
import { inImage, quietly, settings, useDatabase } from '../support/services.ts';
import { collectFolders, list, succeed, uniqueName } from '../support/taskmill.ts';

const { newRepository } = useFolders();
const db = await useDatabase();

/** Collects the one bug that removes the project's only body. */
async function collectBug(files: Record<string, string>) {
  let seed = 0;
  while ((await bugsIn(treeOf(files), { seed, maxBugs: 1 }))[0]!.edits[0]!.operator !== 'remove-body') seed++;
  const repository = await newRepository();
  await repository.commit('Start', files);
  const name = uniqueName('bugs');
  const options = ['--kind', 'synthetic', '--seed', String(seed), '--max-bugs', '1'];
  await collectFolders(name, { 'example/sign': repository }, ...options);
  const [row] = await list(name);
  return { name, row: row!, story: await succeed(['show', name, row!.id]) };
}

/** How often all of an image's layers have the secret as it stands, and how many packs of git objects they have. */
async function searchLayers(image: string) {
  const env = { DOCKER_HOST: (await ensureDocker(settings, quietly)).endpoint };
  const pattern = String.raw`${SECRET}|testbed/\.git/objects/pack/\w+-\w+\.pack`;
  const { stdout } = await execa('docker', ['save', image], { env, buffer: false }).pipe('grep', ['-aoE', pattern], {
    env: { LC_ALL: 'C' },
  });
  const found = stdout.split('\n');
  return {
    secrets: found.filter((each) => each === SECRET).length,
    packs: new Set(found.filter((each) => each !== SECRET)).size,
  };
}

/** Git's objects and archives are compressed, so they are read in a container. */
const UNPACKED = String.raw`git cat-file --batch-all-objects --batch
find / -xdev -ipath '*sign*' \( -name '*.jar' -o -name '*.whl' \) -exec python3 -m zipfile -e {} /tmp/unzipped \;
find /tmp/unzipped -type f -exec cat {} +`;
const countUnpacked = async (image: string) =>
  Number(await inImage(image, `(${UNPACKED}) 2> /dev/null | grep -ac ${SECRET}`));

test.each(Object.entries(BUG_PROJECTS))(
  '%s gives a task whose image has nothing of the original',
  async (_language, files) => {
    const { name, row, story } = await collectBug(files);
    expect(row, story).toMatchObject({ outcome: 'accepted', origin: 'synthetic' });
    expect(await searchLayers(row.image!)).toEqual({ secrets: 0, packs: 1 });
    expect(await countUnpacked(row.image!)).toBe(0);
    expect(await inImage(row.image!, 'git log --format=%P%s')).toBe('Initial commit\n');

    const { content } = await db.baseline.findFirstOrThrow({ where: { repository: { collection: { name } } } });
    expect(await countUnpacked((content as VerifiedBaseline).environment.image)).toBeGreaterThan(0);
  },
);

test('the search of layers finds the original in the image of the unbroken code', async () => {
  const { name } = await collectBug(BUG_PROJECTS.javascript!);
  const { content } = await db.baseline.findFirstOrThrow({ where: { repository: { collection: { name } } } });
  expect((await searchLayers((content as VerifiedBaseline).environment.image)).secrets).toBeGreaterThan(0);
});

test('a release in a lower layer rules a package out, though installing the project takes it away', async () => {
  const { row, story } = await collectBug({
    'setup.py': 'from setuptools import setup\nsetup(name="idna", version="3.99", packages=["idna"])\n',
    'requirements-test.txt': 'pytest\nrequests\n',
    'idna/__init__.py': '',
    'idna/core.py': 'def twice(n):\n    doubled = n + n\n    return doubled\n',
    'tests/test_core.py': 'from idna.core import twice\n\n\ndef test_three():\n    assert twice(3) == 6\n',
  });
  expect(row.reason, story).toBe('image-holds-answer');
  expect(row.detail).toMatch(/site-packages\/.*idna/);
});

test('so does a copy of a file in the repository itself', async () => {
  const files = BUG_PROJECTS.javascript!;
  const steps = ['first', 'second', 'third'].map((word) => `  console.assert(typeof n === 'number', '${word}');\n`);
  const source = files['src/sign.js']!.replace('\n', `\n${steps.join('')}`);
  const { row } = await collectBug({
    ...files,
    'src/sign.js': source,
    'docs/playground.js': `// A bundle.\n${source}`,
  });
  expect(row).toMatchObject({
    reason: 'image-holds-answer',
    detail: expect.stringContaining('docs/playground.js') as string,
  });
});
