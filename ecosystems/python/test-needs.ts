import { posix } from 'node:path';
import type { Evidence } from '../../core/image/recipe.ts';
import { abridged, unique } from '../../core/util/text.ts';
import { readText, type Tree } from '../../core/util/tree.ts';
import type { CiCommand } from '../shared/ci/jobs.ts';
import { optionValues } from '../shared/ci/test-call.ts';
import { linesOf, parseIni } from './ini.ts';
import type { Metadata } from './metadata.ts';
import { extrasOf, nameOf, normalName, readLines, withoutComment, type Listed } from './requirements.ts';

const FOR_TESTS = /^(unit-?|hatch-|py)?test(s|ing)?$/;
const FOR_DEVELOPMENT = /^(dev|devel|develop|development|ci|default)$/;
const NOT_FOR_RUNNING = /doc|lint|typ|mypy|release|bench|format|style|build|publish/;

/** Listed beside the test tools, but not needed by tests. If one does import such a package, a repair adds it. */
const DEVELOPMENT_TOOLS =
  /^(sphinx.*|mkdocs.*|furo|black|isort|ruff|flake8.*|pylint.*|mypy.*|pyright|types-.*|pre-commit|tox.*|nox|twine|codecov|coveralls|python-coveralls|towncrier|bump.*|ipython|ipdb|jupyter.*|notebook|bandit|safety|pytest-(sugar|randomly|flake8|pep8|black|mypy|pylint))$/;

/** What a package and its tests need, from its metadata, requirements files, tox and CI. */
export async function readTestNeeds(
  tree: Tree,
  folder: string,
  metadata: Metadata,
  job: CiCommand[],
  everything: boolean,
) {
  const sources = new Map<string, Listed>([
    ['tox.ini', await fromTox(tree, folder)],
    ['CI', await fromCi(tree, job)],
  ]);
  const files = requirementsFiles(tree, folder);
  const declared = [...metadata.extras.keys(), ...metadata.groups.keys(), ...files.keys()];
  const hasTestSet = declared.some((name) => FOR_TESTS.test(name));
  const isWanted = (name: string) =>
    everything ? !NOT_FOR_RUNNING.test(name) : (hasTestSet ? FOR_TESTS : FOR_DEVELOPMENT).test(name);

  for (const [name, requirements] of metadata.groups) {
    if (isWanted(name)) sources.set(`the group ${name}`, { requirements, extras: [] });
  }
  // Beside declared dependencies, a bare requirements.txt is often the output of `pip freeze` on a developer's machine.
  const needsBare = metadata.requires.length === 0 || !declared.some(isWanted);
  for (const [purpose, path] of files) {
    if (purpose === '' ? needsBare : isWanted(purpose)) sources.set(path, await readLines(tree, '.', `-r ${path}`));
  }

  const own = normalName(metadata.name ?? '');
  const requirements = [...sources.values()].flatMap((listed) => listed.requirements);
  const extrasIn = (list: string[]) => list.filter((each) => nameOf(each) === own).flatMap(extrasOf);
  const named = [...[...sources.values()].flatMap((listed) => listed.extras), ...extrasIn(requirements)];
  const extras = new Set([...[...metadata.extras.keys()].filter(isWanted), ...named.map(normalName)]);
  for (const extra of extras) {
    const more = metadata.extras.get(extra) ?? [];
    if (more.length > 0) sources.set(`the extra ${extra}`, { requirements: more, extras: [] });
    requirements.push(...more);
    for (const name of extrasIn(more)) extras.add(normalName(name));
  }

  const used = [...sources].filter(([, listed]) => listed.requirements.length + listed.extras.length > 0);
  const forTests = requirements.filter((each) => !DEVELOPMENT_TOOLS.test(nameOf(each)));
  const evidence: Evidence = {
    choice: 'test packages',
    value: abridged(unique(forTests.map(nameOf))),
    source: used.map(([name]) => name).join(', '),
  };
  return {
    requirements: unique([...metadata.requires, ...forTests]).filter((each) => nameOf(each) !== own),
    evidence: forTests.length > 0 ? [evidence] : [],
  };
}

/** Their paths by purpose: `test` for requirements-test.txt or tests/requirements.txt, and none for the bare one. */
function requirementsFiles(tree: Tree, folder: string): Map<string, string> {
  const files = tree.paths.flatMap((path): [string, string][] => {
    const name = posix.relative(folder, path).toLowerCase();
    if (!/^([\w.-]+\/)?[\w.-]+\.(txt|pip)$/.test(name) || name.startsWith('..') || !name.includes('require')) return [];
    const words = name
      .replace(/\.\w+$/, '')
      .split(/[-_./]/)
      .filter((word) => !/^(require(ment)?s?|base|common|main)$/.test(word));
    return [[words.join('-'), path]];
  });
  return new Map(files);
}

async function fromTox(tree: Tree, folder: string): Promise<Listed> {
  const settings = parseIni(await readText(tree, posix.join(folder, 'tox.ini'))).get('testenv');
  // A line with a condition, such as `py27: mock`, names no package as it stands, and so drops out.
  const listed = await readLines(tree, folder, linesOf(settings?.get('deps')).join('\n'));
  const extras = linesOf(settings?.get('extras'))
    .map(withoutComment)
    .filter((line) => !line.includes(':'));
  return { ...listed, extras: [...listed.extras, ...extras.flatMap((line) => line.split(/[\s,]+/))] };
}

async function fromCi(tree: Tree, job: CiCommand[]): Promise<Listed> {
  const lines = job.flatMap(({ words, cwd }) => {
    const extras = /^(uv|poetry|pdm)$/.test(words[0] ?? '') ? optionValues(words, '--extra', '--extras', '-E') : [];
    if (!/\bpip3? install\b/.test(words.join(' '))) return extras.map((names) => `.[${names.replace(/\s+/g, ',')}]`);
    const files = optionValues(words, '-r', '--requirement').map((path) => `-r ${posix.join(cwd, path)}`);
    return [...files, ...words.filter((word) => /^\.\[|^pytest/.test(word))];
  });
  return readLines(tree, '.', lines.join('\n'));
}
