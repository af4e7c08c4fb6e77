import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { toString } from 'mdast-util-to-string';
import { expect, test } from 'vitest';
import { parseConfig } from '../cli/input/config-file.ts';
import { createProgram } from '../cli/program.ts';
import { Config } from '../core/domain/collections/config.ts';
import { FUNNEL_STAGES, STAGE_TABLE, STAGES } from '../core/domain/stages.ts';
import { CAUSES, FLAGS, REASONS } from '../core/domain/vocabulary.ts';
import { packageFile } from '../infra/package-files.ts';
import { changedConfig } from '../operations/config.ts';

const page = (name: string) => readFileSync(packageFile('docs', `${name}.md`), 'utf8');

/** The parts of stages.md that are headed by a stage's name, each with the first column of its table of reasons. */
function stageSections() {
  return page('stages')
    .split(/^## /m)
    .flatMap((section) => {
      const stage = /^`(.+)`\n/.exec(section)?.[1];
      const table = /^\| Reason .*\n(\|.*\n)+/m.exec(section)?.[0] ?? '';
      const reasons = [...table.matchAll(/^\| `([^`]+)`/gm)].map((match) => match[1]!);
      return stage ? [{ stage, reasons }] : [];
    });
}

function withDescendants(node: Nodes): Nodes[] {
  return [node, ...('children' in node ? node.children.flatMap(withDescendants) : [])];
}

const nodesOf = (file: string) => withDescendants(fromMarkdown(readFileSync(file, 'utf8')));

/** The anchors that GitHub gives a file's headings. */
function anchorsOf(file: string): string[] {
  return nodesOf(file)
    .filter(({ type }) => type === 'heading')
    .map((heading) =>
      toString(heading)
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    );
}

function relativeLinksOf(file: string): string[] {
  return nodesOf(file).flatMap((node) => ('url' in node && !URL.canParse(node.url) ? [node.url] : []));
}

function resolves(link: string, from: string): boolean {
  const [path, anchor] = link.split('#');
  const target = path ? resolve(dirname(from), path) : from;
  return existsSync(target) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

const PAGES = readdirSync(packageFile('docs'), { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

test.each(['README.md', 'CONTRIBUTING.md', 'CHANGELOG.md', ...PAGES])('every link in %s resolves', (name) => {
  const file = packageFile(name);
  expect(relativeLinksOf(file).filter((link) => !resolves(link, file))).toEqual([]);
});

test('the README links to every page of the manual, or to the list of languages that does', () => {
  const languages = relativeLinksOf(packageFile('docs/languages.md')).map((link) => `docs/${link}`);
  const links = [...relativeLinksOf(packageFile('README.md')), ...languages];
  expect(PAGES.filter((name) => !links.includes(name))).toEqual([]);
});

test('the manual has a section for each stage, in order', () => {
  expect(stageSections().map(({ stage }) => stage)).toEqual(FUNNEL_STAGES);
});

test.each(STAGES)('the manual gives exactly the reasons of %s', (name) => {
  const section = stageSections().find(({ stage }) => stage === name);
  expect(section?.reasons.toSorted()).toEqual(Object.keys(STAGE_TABLE[name].rejections).toSorted());
});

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
