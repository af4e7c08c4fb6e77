import { expect, test } from 'vitest';
import { useFolders } from '../support/folders.ts';
import { squash } from '../support/library.ts';
import { inImage, useDatabase } from '../support/services.ts';
import { collectFolders, endings, list, uniqueName } from '../support/taskmill.ts';

const { newRepository } = useFolders();
const db = await useDatabase();

const feature = (name: string) => ({
  'src/lib.rs': `pub fn ${name}() {}\n`,
  'tests/a.rs': `#[test]\nfn ${name}() {\n    numbers::${name}();\n}\n`,
});

test("a build compiles only the crates that the last one lacked, and keeps none of that one's others", async () => {
  const name = uniqueName('crates');
  // The feature gives these layers keys that no earlier run has built. libc has a build script.
  const manifest = (other: string) => ({
    'Cargo.toml': `[package]\nname = "numbers"\nversion = "1.0.0"\nedition = "2021"\n\n[features]\n${name} = []\n\n[dependencies]\nlibc = "=0.2.150"\n${other} = "1"\n`,
  });
  const repository = await newRepository();
  await repository.commit('Start', { '.gitignore': 'target\nCargo.lock\n', ...manifest('itoa'), ...feature('one') });
  await squash(repository, 2, feature('two'));
  await repository.commit('Change a dependency', manifest('fnv'));
  await squash(repository, 3, feature('three'));
  await collectFolders(name, { 'example/numbers': repository });
  expect(endings(await list(name))).toEqual({ 2: 'accepted', 3: 'accepted' });

  const builds = await db.build.findMany({ where: { candidate: { collection: { name } } } });
  const compiled = builds.flatMap(({ log }) => log.match(/(?<=Compiling )(libc|itoa|fnv)/g) ?? []);
  expect(compiled.sort()).toEqual(['fnv', 'itoa', 'libc']);
  const where = { candidate: { collection: { name } } };
  const environments = await db.environment.findMany({ where, orderBy: { candidate: { number: 'asc' } } });
  const crates = environments.map(({ image }) => inImage(image, "find target | grep -oE 'itoa|fnv' | sort -u"));
  expect((await Promise.all(crates)).map((found) => found.trim())).toEqual(['itoa', 'fnv']);
});
