import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import type { MeasuredPull, Yield } from '../../datasets/readers/yield.ts';
import type { ListRow } from '../../prisma/store/listing.ts';
import { companyVariables } from '../support/company.ts';
import { isChosen } from '../support/examples/choice.ts';
import { EXAMPLES } from '../support/examples/index.ts';
import { writeExample } from '../support/examples/repository.ts';
import { useFolders } from '../support/folders.ts';
import { inImage, useDatabase } from '../support/services.ts';
import { json, list, details, succeed, uniqueName } from '../support/taskmill.ts';

const { newFolder } = useFolders();
const copies = newFolder();
const collection = uniqueName('languages');

const db = await useDatabase();
const env = await companyVariables(newFolder());

const byDefault = EXAMPLES.filter(([, example]) => example.isBuiltByDefault).map(([name]) => name);
const chosen = EXAMPLES.filter(([name, { untriedFor }]) => isChosen(name, byDefault, !untriedFor));

let measured: { yields: Yield[]; pulls: MeasuredPull[] };

beforeAll(async () => {
  for (const [name, example] of chosen) await writeExample(join(copies, 'example', name), example);
  const rows = chosen.map(([name, { language, failToPass }]) => ({
    repo: `example/${name}`,
    number: 2,
    language,
    fail_to_pass: failToPass,
  }));
  const pulls = join(copies, 'pulls.jsonl');
  const config = join(copies, 'config.yml');
  await writeFile(pulls, rows.map((row) => JSON.stringify(row)).join('\n'));
  await writeFile(config, 'tests: { repeats: 2 }');
  measured = await json(['benchmark', collection, '--pulls', pulls, '--copies', copies, '--config', config], env);
}, 3_600_000);

test.each(chosen)('%s builds and flips', async (name, { failToPass, passToPass, repairs = [], hasStandIns }) => {
  const id = `example__${name}-2`;
  expect(await list(collection, '--id', id), await succeed(['show', collection, id])).toMatchObject([
    { outcome: 'accepted', failToPass, passToPass, flaky: [], flags: hasStandIns ? ['stand-in-dependencies'] : [] },
  ]);
  const { builds, decisions } = await details(collection, id);
  expect(builds.map(({ origin }) => origin)).toEqual(['derived', ...repairs]);
  expect(decisions.flatMap(({ evidence }) => evidence).join('\n')).not.toContain("this machine's own clock");
});

test('a login shell, as agents use, has the same PATH', async () => {
  const [{ image }] = (await list(collection)) as [ListRow];
  const [plain, login] = (await inImage(image!, `echo "$PATH"; bash -lc 'echo "$PATH"'`)).split('\n');
  expect(login).toBe(plain);
});

const COMPILING: Record<string, RegExp> = { meson: /Compiling C object/, cargo: /Compiling numbers/ };

test.each(chosen.filter(([name]) => name in COMPILING))('a repeat of %s compiles nothing again', async (name) => {
  const candidate = { publicId: `example__${name}-2`, collection: { name: collection } };
  const runs = await db.run.findMany({ where: { candidate, state: 'fix' }, orderBy: { repeat: 'asc' } });
  const unguarded = runs.filter(({ guards }) => guards === null);
  expect(unguarded.map(({ log }) => COMPILING[name]!.test(log))).toEqual([true, false]);
});

test('the benchmark counts them all', () => {
  const count = chosen.length;
  expect(measured.yields.at(-1)).toMatchObject({ listed: count, accepted: count, published: count, agreeing: count });
});
