import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseConfig } from '../cli/input/config-file.ts';
import { createProgram } from '../cli/program.ts';
import { Config } from '../core/domain/collections/config.ts';
import { CAUSES, FLAGS, REASONS } from '../core/domain/vocabulary.ts';
import { packageFile } from '../infra/package-files.ts';
import { changedConfig } from '../operations/config.ts';

const page = (name: string) => readFileSync(packageFile('docs', `${name}.md`), 'utf8');

test('the manual explains every reason, cause and flag', () => {
  const names = [...REASONS, ...Object.keys(CAUSES), ...Object.keys(FLAGS)];
  expect(names.filter((name) => !page('stages').includes(`| \`${name}\``))).toEqual([]);
});

test('the manual has every command and option', () => {
  const words = createProgram().commands.flatMap((command) => [
    command.name(),
    ...command.options.map(({ long }) => long!),
  ]);
  expect(words.filter((word) => !page('commands').includes(word))).toEqual([]);
});

test("the manual's config files are valid, and its defaults are the real ones", () => {
  const [defaults, override] = [...page('configuration').matchAll(/```yaml\n([^`]+)```/g)].map((match) =>
    parseConfig(match[1]!),
  );
  expect(defaults).toEqual(Config.parse({}));
  expect(Config.parse(override).recipes).toHaveLength(1);
  const models = parseConfig(/```yaml\n([^`]+)```/.exec(page('models'))![1]!);
  expect(changedConfig(Config.parse({}), models).models.judges).toHaveLength(3);
});
