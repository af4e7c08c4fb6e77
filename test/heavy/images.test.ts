import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { useFolders } from '../support/folders.ts';
import { squash, testOf } from '../support/library.ts';
import { docker, inImage } from '../support/services.ts';
import { collectFolders, list, uniqueName } from '../support/taskmill.ts';

const { newFolder, newRepository } = useFolders();
const name = uniqueName('images');
const repository = await newRepository('2025-01-06T12:00:00Z');
/** Words that nothing else in an image has. */
const [AT_BASE, IN_FIX, IN_TEST, LATER] = ['base', 'fix', 'test', 'later'].map(uniqueName) as [
  string,
  string,
  string,
  string,
];

/** `errors` went in version 4 of zod, half a year after these commits. */
const sourceOf = (word: string) =>
  `module.exports = '${word}' + require('zod').string().safeParse(1).error.errors.length;\n`;
const expecting = (word: string, note = '') =>
  testOf(`test('says', () => assert.equal(require('../dist/word'), '${word}1')); // ${note}`);

const imageOf = async (collection: string) => (await list(collection, '--id', 'example__lib-2'))[0]!.image!;

beforeAll(async () => {
  const scripts = { build: 'mkdir -p dist && cp src/word.js dist/', test: 'npm run build && node --test' };
  await repository.commit('Start', {
    '.gitignore': 'dist\nnode_modules\n',
    'package.json': JSON.stringify({ name: 'lib', scripts, dependencies: { zod: '*' } }),
    'src/word.js': sourceOf(AT_BASE),
    'test/word.test.js': expecting(AT_BASE),
  });
  await squash(repository, 2, { 'src/word.js': sourceOf(IN_FIX), 'test/word.test.js': expecting(IN_FIX, IN_TEST) });
  await squash(repository, 3, { 'src/word.js': sourceOf(LATER), 'test/word.test.js': expecting(LATER) });
  await repository.git('tag', LATER);
  // The later commit goes first, so that it is the one to build the layers that both share.
  await collectFolders(name, { 'example/lib': repository }, '--pr', '3');
  await collectFolders(name, { 'example/lib': repository }, '--pr', '2');
});

test('a breaking release of a dependency after the commit changes nothing', async () => {
  expect(await list(name)).toMatchObject([{ outcome: 'accepted' }, { outcome: 'accepted' }]);
  expect(await inImage(await imageOf(name), `node -p "require('zod/package.json').version"`)).toMatch(/^3\./);
});

/** `$1` is a layer's archive, `$2` a folder to work in, and the rest grep's patterns. Git's objects are compressed. */
const SEARCH = `layer=$1 folder=$2; shift 2
{ tar -tvf "$layer"; tar -xOf "$layer"; } | grep -aoF "$@" | sed 's/^/file: /'
tar -xf "$layer" -C "$folder" --wildcards '*/objects/*' 2>/dev/null
git init --quiet --bare "$folder/reader"
find "$folder" -name objects -type d | while read -r objects; do
  GIT_OBJECT_DIRECTORY=$objects git -C "$folder/reader" cat-file --batch-all-objects --batch
done | grep -aoF "$@" | sed 's/^/git: /'`;

test('no layer of a saved image holds the fix, its tests or a later commit', async () => {
  const saved = newFolder();
  await docker('save', '--output', join(saved, 'image.tar'), await imageOf(name));
  await execa('tar', ['-xf', 'image.tar'], { cwd: saved });
  const manifest = await readFile(join(saved, 'manifest.json'), 'utf8');
  const [{ Layers: layers, Config: config }] = JSON.parse(manifest) as [{ Layers: string[]; Config: string }];
  const commits = (await repository.git('rev-list', '--max-count=2', 'main')).split('\n');
  const answers = [IN_FIX, IN_TEST, LATER, ...commits];
  const patterns = [AT_BASE, ...answers].flatMap((word) => ['-e', word]);

  const found = new Set<string>();
  for (const layer of layers) {
    const { stdout } = await execa('bash', ['-c', SEARCH, '-', join(saved, layer), newFolder(), ...patterns]);
    for (const line of stdout.split('\n').filter(Boolean)) found.add(line);
  }
  // That the base's own word is found in both ways shows that the search works.
  expect([...found].sort()).toEqual([`file: ${AT_BASE}`, `git: ${AT_BASE}`]);
  const history = await readFile(join(saved, config), 'utf8');
  expect(answers.filter((word) => history.includes(word))).toEqual([]);
});

test('a changed recipe gets an image of its own, and the old name keeps the old image', async () => {
  const [other, config] = [uniqueName('images'), join(newFolder(), 'config.yml')];
  await writeFile(config, 'recipes: [{ repo: example/lib, env: { CHANGED: yes-it-is } }]');
  await collectFolders(other, { 'example/lib': repository }, '--pr', '2', '--config', config);
  expect(await inImage(await imageOf(other), 'echo "[$CHANGED]"')).toBe('[yes-it-is]\n');
  expect(await inImage(await imageOf(name), 'echo "[$CHANGED]"')).toBe('[]\n');
});
