import { posix } from 'node:path';
import type { Evidence } from '../../core/image/recipe.ts';
import { abridged, unique } from '../../core/util/text.ts';
import { isUnder, type Tree } from '../../core/util/tree.ts';
import type { CiCommand } from '../shared/ci/jobs.ts';
import { optionValues } from '../shared/ci/test-call.ts';
import { readCondaEnvironment } from './environments/conda.ts';
import { fromNox } from './environments/nox.ts';
import { installedBy } from './environments/pip-install.ts';
import { readPipfile } from './environments/pipfile.ts';
import { fromTox } from './environments/tox.ts';
import type { Metadata } from './metadata.ts';
import { nameOf, normalName, unpinned } from './requirement.ts';
import { extrasOf, readLines, type Listed } from './requirements.ts';

const FOR_TESTS = /^(unit-?|hatch-|py|dev-|ci-)?test(s|ing)?(-(deps|dependencies|requires?|core|unit))?$/;
const FOR_DEVELOPMENT = /^(dev|devel|develop|development|ci|default)$/;
const NOT_FOR_RUNNING = /doc|lint|typ|mypy|release|bench|format|style|build|publish/;

/** Listed beside the test tools, but not needed by tests. If one does import such a package, a repair adds it. */
export const DEVELOPMENT_TOOLS =
  /^(sphinx.*|mkdocs.*|furo|black|isort|ruff|flake8.*|pylint.*|mypy.*|pyright|types-.*|pre-commit|tox.*|nox|twine|codecov|coveralls|python-coveralls|towncrier|bump.*|ipython|ipdb|jupyter.*|notebook|bandit|safety|.*-stubs|codacy-coverage|codeclimate-test-reporter|pytest-(sugar|randomly|flake8|flakes|pep8|(py)?codestyle|pydocstyle|isort|ruff|black|mypy|pylint|checkdocs|enabler|testmon|github-actions-.*))$/;

/** What a package and its tests need, from its metadata, requirements files, environments and CI. */
export async function readTestNeeds(
  tree: Tree,
  folder: string,
  metadata: Metadata,
  job: CiCommand[],
  everything: boolean,
) {
  const tox = await fromTox(tree, folder);
  const ci = await fromCi(tree, job);
  const sources = new Map<string, Listed>([
    ['tox', tox],
    ['noxfile.py', await fromNox(tree, folder)],
    ['CI', ci],
  ]);
  const files = requirementsFiles(tree, folder);
  const declared = [...metadata.extras.keys(), ...metadata.groups.keys(), ...files.keys()];
  const hasTestSet = declared.some((name) => FOR_TESTS.test(name));
  const isWanted = (name: string) =>
    everything ? !NOT_FOR_RUNNING.test(name) : (hasTestSet ? FOR_TESTS : FOR_DEVELOPMENT).test(name);
  const optional = [...metadata.extras.values()].flat();
  function consider(source: string, listed: Listed, isUsed: boolean) {
    if (isUsed) sources.set(source, listed);
    optional.push(...listed.requirements);
  }

  const namedGroups = [...tox.groups, ...ci.groups].map(normalName);
  for (const [name, requirements] of metadata.groups) {
    consider(`the group ${name}`, { requirements, extras: [] }, isWanted(name) || namedGroups.includes(name));
  }
  // Beside declared dependencies, a bare requirements.txt is often the output of `pip freeze` on a developer's machine.
  const needsBare = metadata.requires.length === 0 || !declared.some(isWanted);
  for (const [purpose, path] of files) {
    consider(path, await readLines(tree, '.', `-r ${path}`), purpose === '' ? needsBare : isWanted(purpose));
  }
  const pipfile = await readPipfile(tree, folder);
  if (pipfile) {
    const requirements = [...pipfile.packages, ...pipfile['dev-packages']];
    consider('Pipfile', { requirements, extras: [] }, needsBare || everything);
  }
  const conda = await readCondaEnvironment(tree, folder);
  const isOnlyList = !declared.some(isWanted) && (metadata.requires.length === 0 || !files.has(''));
  if (conda) consider(conda.source, conda, isOnlyList || everything);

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
    /** All that it names anywhere, for any purpose. */
    optional: unique([...optional, ...requirements]).filter((each) => nameOf(each) !== own),
    evidence: forTests.length > 0 ? [evidence] : [],
  };
}

/** Their paths by purpose: `test` for requirements-test.txt or tests/requirements.txt, and none for the bare one. */
function requirementsFiles(tree: Tree, folder: string): Map<string, string> {
  const files = tree.paths.flatMap((path): [string, string][] => {
    const name = posix.relative(folder, path).toLowerCase();
    if (!/^([\w.-]+\/)?[\w.-]+\.(txt|pip|in)$/.test(name) || name.startsWith('..') || !/require|reqs/.test(name))
      return [];
    const words = name
      .replace(/\.\w+$/, '')
      .split(/[-_./]/)
      .filter((word) => !/^(require(ment)?s?|reqs|pip|base|common|main)$/.test(word));
    return [[words.join('-'), path]];
  });
  return new Map(files);
}

async function fromCi(tree: Tree, job: CiCommand[]): Promise<Listed & { groups: string[] }> {
  const ofManagers = job.filter(({ words }) => /^(uv|poetry|pdm)$/.test(words[0] ?? ''));
  const valuesOf = (...options: string[]) =>
    ofManagers.flatMap(({ words }) => optionValues(words, ...options)).flatMap((names) => names.split(/[\s,]+/));
  const lines = job.flatMap(({ words, cwd }) =>
    /\bpip3? install\b/.test(words.join(' ')) ? installedBy(words.slice(words.indexOf('install') + 1), cwd) : [],
  );
  // An exact version is usually that of one cell of a matrix, and may not fit the Python that is chosen.
  const loosened = lines.map((line) => (/^(?!pytest)\w[^<>;]*[=~]=/.test(line) ? unpinned(line) : line));
  const listed = await readLines(tree, '.', loosened.join('\n'));
  return {
    // A job may install a folder of the repository by its bare name.
    requirements: listed.requirements.filter((each) => !tree.paths.some((path) => isUnder(path, each))),
    extras: [...listed.extras, ...valuesOf('--extra', '--extras', '-E')],
    groups: valuesOf('--group', '--with', '-G'),
  };
}
