import { expect, test } from 'vitest';
import { useFolders } from '../support/folders.ts';
import { squash } from '../support/library.ts';
import { JEST_PACKAGE } from '../support/projects.ts';
import { collectFolders, succeed, uniqueName } from '../support/taskmill.ts';

const { newRepository } = useFolders();

/** Fails if any other run has had this cache, and then leaves its own mark there. */
const CACHE_TEST = `const fs = require('node:fs');
it('finds nothing of another run', () => {
  const folder = fs.globSync('/tmp/jest-*/jest-transform-cache-*')[0];
  const found = fs.existsSync(folder + '/mark');
  fs.writeFileSync(folder + '/mark', '');
  expect(found).toBe(false);
});`;

test("a file that one run's tests leave in Jest's cache reaches no other candidate or state", async () => {
  const repository = await newRepository();
  await repository.commit('Start', {
    'package.json': JSON.stringify(JEST_PACKAGE),
    '.nvmrc': '22',
    'cache.test.js': CACHE_TEST,
  });
  for (const number of [2, 3]) {
    await squash(repository, number, {
      [`f${number}.js`]: `module.exports = ${number};\n`,
      [`f${number}.test.js`]: `it('is there', () => expect(require('./f${number}')).toBe(${number}));\n`,
    });
  }
  const name = uniqueName('caches');
  await collectFolders(name, { 'example/lib': repository });
  const rows = (await succeed(['export', name, '--format', 'swe-bench', '--out', '-'])).split('\n');
  expect(rows).toHaveLength(2);
  for (const row of rows) {
    expect(JSON.parse(row)).toMatchObject({
      PASS_TO_PASS: expect.arrayContaining(['cache.test.js > finds nothing of another run']),
    });
  }
});
