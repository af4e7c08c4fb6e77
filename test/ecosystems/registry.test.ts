import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { globSync } from 'tinyglobby';
import { describe, expect, test } from 'vitest';
import { LANGUAGES, SUPPORTED_LANGUAGES } from '../../core/domain/files/supported-languages.ts';
import { FILE_RULES, RUNNER_NAMES, UNSUPPORTED_LANGUAGES, type FileRules } from '../../ecosystems/files.ts';
import { chooseEcosystem, ECOSYSTEMS } from '../../ecosystems/index.ts';
import { LANGUAGE_SUPPORT } from '../../ecosystems/runners.ts';
import { packageFile } from '../../infra/package-files.ts';
import { EXAMPLES, projectOfExample } from '../support/examples/index.ts';

const FOLDERS = readdirSync(packageFile('ecosystems'), { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && entry.name !== 'shared')
  .map(({ name }) => name);

/** The languages that head a row of a table in the docs. One row may be for several. */
const DOCUMENTED = [...readFileSync(packageFile('docs/languages.md'), 'utf8').matchAll(/^\|([^|]+)\|/gm)].flatMap(
  ([, cell]) => cell!.trim().toLowerCase().split(', '),
);

/** The project's own files that loading this one also loads. */
async function loadedBy(entry: string): Promise<string[]> {
  const options = { bundle: true, write: false, format: 'esm', platform: 'node', packages: 'external' } as const;
  const { metafile } = await build({ ...options, absWorkingDir: packageFile(), entryPoints: [entry], metafile: true });
  return Object.keys(metafile.inputs);
}

describe.each(FOLDERS)('ecosystems/%s', (folder) => {
  const ecosystem = ECOSYSTEMS.find(({ name }) => name === folder);
  const languages = Object.keys(ecosystem?.files.languages ?? {});
  const examples = EXAMPLES.filter(([, example]) => example.ecosystem === folder);

  test('is in all three registries', async () => {
    const { files } = (await import(packageFile('ecosystems', folder, 'files.ts'))) as { files: FileRules };
    expect(ecosystem?.files, 'ecosystems/index.ts').toBe(files);
    expect(FILE_RULES, 'ecosystems/files.ts').toContain(files);
    expect(Object.keys(LANGUAGE_SUPPORT.runners), 'ecosystems/runners.ts').toEqual(
      expect.arrayContaining([...files.runners]),
    );
  });

  test('has an example of each language, and is chosen for its examples', () => {
    expect(new Set(examples.map(([, { language }]) => language))).toEqual(new Set(languages));
    for (const [name, example] of examples) expect(chooseEcosystem(projectOfExample(example))?.name, name).toBe(folder);
  });

  test('has a Dockerfile snapshot of each example', () => {
    expect(readdirSync(packageFile('ecosystems', folder, 'dockerfiles'))).toEqual(
      expect.arrayContaining(examples.map(([name]) => `${name}.Dockerfile`)),
    );
  });

  test('has a row in docs/languages.md', () => {
    expect(DOCUMENTED).toEqual(expect.arrayContaining(languages));
  });
});

test('no two ecosystems claim the same name', () => {
  const languages = [...LANGUAGES.values(), ...Object.values(UNSUPPORTED_LANGUAGES)];
  // The build copies all reporters into one folder.
  const reporters = globSync('ecosystems/*/reporters/*', { cwd: packageFile() }).map((path) => basename(path));
  const lists = [RUNNER_NAMES, reporters, EXAMPLES.map(([name]) => name), languages.flatMap((each) => each.extensions)];
  for (const names of lists) expect(names).toEqual([...new Set(names)]);
});

test('--language offers the languages of the registered ecosystems', () => {
  const registered = ECOSYSTEMS.flatMap(({ files }) => Object.keys(files.languages));
  expect(SUPPORTED_LANGUAGES.toSorted()).toEqual(registered.sort());
});

test('the grader can restore the inline tests of every language that has them', () => {
  const declared = FILE_RULES.flatMap(({ inlineTestFiles }) => inlineTestFiles ?? []);
  expect(LANGUAGE_SUPPORT.inlineTests.map(({ files }) => files)).toEqual(declared);
});

test('the file rules load no other code', async () => {
  const others = (await loadedBy('ecosystems/files.ts')).filter(
    (path) => !/^ecosystems\/(\w+\/)?file(s|-rules)\.ts$/.test(path),
  );
  expect(others).toEqual([]);
});

test('the grader loads no recipe', async () => {
  const recipes = /^ecosystems\/((\w+\/)?index|\w+\/(recipe|diagnose|plan)|ecosystem)\.ts$/;
  expect((await loadedBy('grader/main.ts')).filter((path) => recipes.test(path))).toEqual([]);
});
