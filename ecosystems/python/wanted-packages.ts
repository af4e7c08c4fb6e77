// Gathers what is to be installed: what the project declares, what its touched tests use, and what repairs add.
import { posix } from 'node:path';
import type { TestCommand } from '../../core/image/recipe.ts';
import { unique } from '../../core/util/text.ts';
import { foldersAbove, readText, type Tree } from '../../core/util/tree.ts';
import { namedBy, type Project } from '../ecosystem.ts';
import type { TestCall } from '../shared/ci/test-call.ts';
import { usesCython } from './extensions.ts';
import { readMetadata } from './metadata.ts';
import { modulesIn, ownModules, spellingsOf } from './modules.ts';
import { pluginsFor, pluginsUsedBy } from './pytest-plugins.ts';
import { nameOf, normalName, unpinned } from './requirement.ts';
import { toRequirements } from './requirements.ts';
import { siblingsOf, type Package } from './siblings.ts';
import { settingValues } from './suite.ts';
import { pytestSettings, testCommandOf } from './test-command.ts';
import { DEVELOPMENT_TOOLS, readTestNeeds } from './test-needs.ts';

/** Tests often import these without declaring them, as CI's machines came with them. */
const USUAL = ['mock', 'nose', 'numpy', 'pytest', 'pytz', 'six'];
/** What a setup.py imports before it can say what it requires. */
const USUAL_IN_SETUP = ['cython', 'numpy', 'pybind11', 'setuptools-rust'];

const textOf = async (tree: Tree, paths: string[]) =>
  (await Promise.all(paths.map((path) => readText(tree, path)))).join('\n');

/** The checkout's packages to install, what they and their tests need from the registry, and the test command. */
export async function readWanted(
  project: Project,
  main: Package,
  ci: TestCall | undefined,
  repairs: readonly string[],
) {
  const { base, merged } = project;
  const { folder } = main;
  const needsOf = async (tree: Tree) =>
    readTestNeeds(tree, folder, await readMetadata(tree, folder), ci?.job ?? [], repairs.includes('all-extras'));
  const atBase = await needsOf(base);
  const withFix = await needsOf(merged);
  const changed = withFix.requirements.filter((each) => !atBase.requirements.includes(each));
  // What only the base requires stays, unless the fix asks for another version of it.
  const kept = atBase.requirements.filter((each) => !changed.some((other) => nameOf(other) === nameOf(each)));
  const declared = unique([...kept, ...withFix.requirements]);

  const optional = unique([...atBase.optional, ...withFix.optional]);
  const own = ownModules(merged);
  const repaired = namedBy(repairs, 'add').filter(
    (name) => !own.has(name) || optional.map(nameOf).includes(normalName(name)),
  );
  const command = await testCommandOf(project, folder, ci, [...withFix.requirements, ...repaired], repairs);
  const names = [
    ...(await packagesInUse(project, folder, command, optional)),
    ...(usesCython(project, main) && !main.metadata.buildRequires.map(nameOf).includes('cython') ? ['cython'] : []),
    ...repaired,
  ];
  const wanted = withPackages(declared, names, optional);
  const packages = [...(await siblingsOf(project, main, wanted)), main];
  const ownNames = packages.map(({ metadata }) => normalName(metadata.name ?? ''));
  const requirements = unique([...wanted, ...packages.slice(0, -1).flatMap(({ metadata }) => metadata.requires)])
    .filter((each) => !ownNames.includes(nameOf(each)))
    .flatMap(withoutGpu)
    .map((each) => (isTooOld(each, main) ? unpinned(each) : each));
  const onlyOfFix = wanted.filter((each) => withFix.optional.includes(each) && !atBase.optional.includes(each));
  return { packages, requirements, added: unique([...changed, ...onlyOfFix]), command, evidence: withFix.evidence };
}

const BEFORE_SETUPTOOLS_61 = /^setuptools(?![\w-])[^;]*(([=~<]=|<)\s*([1-5]?\d|60)\b|<\s*61(\.0)*\s*(,|;|$))/i;

/** Taskmill needs some tools to be newer than projects ask for. */
function isTooOld(requirement: string, { metadata }: Package): boolean {
  // Before version 61, setuptools does not read that table, and installs an empty package named UNKNOWN.
  if (metadata.hasProjectTable && BEFORE_SETUPTOOLS_61.test(requirement)) return true;
  return /^(pip|wheel)\s*[=<~]|^pytest(?![\w-])[^;]*([=~<]=[012]\.|<3(\.0)*(,|$))/i.test(requirement);
}

/**
 * What the touched tests and setup.py use. A package is taken only if the project names it somewhere, as among its
 * extras, or it is well known. A guess by name is left until an import has failed.
 */
async function packagesInUse(project: Project, folder: string, command: TestCommand, optional: string[]) {
  const { base, merged, testFiles } = project;
  const conftests = testFiles.flatMap(foldersAbove).map((each) => posix.join(each, 'conftest.py'));
  const tests = await textOf(merged, unique([...testFiles.filter((file) => file.endsWith('.py')), ...conftests]));
  const own = ownModules(merged);
  const importedBy = (source: string, usual: string[]) => {
    const named = optional.map(nameOf);
    return modulesIn(source).flatMap((module) => {
      const isOwn = own.has(module.replace(/\..*/, ''));
      return spellingsOf(module).find((name) => named.includes(name) || (!isOwn && usual.includes(name))) ?? [];
    });
  };
  const imported = [
    ...importedBy(tests, USUAL),
    ...importedBy(await textOf(base, [posix.join(folder, 'setup.py')]), USUAL_IN_SETUP),
  ];
  if (command.runner !== 'pytest') return imported;

  const settings = await pytestSettings(merged, folder);
  const required = toRequirements(settingValues(settings, 'required_plugins')).map(nameOf);
  return [
    ...imported,
    'pytest',
    ...required.filter((name) => !DEVELOPMENT_TOOLS.test(name)),
    ...pluginsFor(`${settings} ${Object.keys(command.env).join()}`),
    ...pluginsUsedBy(tests),
  ];
}

/** Adds packages that are not required yet, each at the versions that the project names for it elsewhere. */
function withPackages(requirements: string[], names: string[], optional: string[]): string[] {
  const required = new Set(requirements.filter((each) => !each.includes(';')).map(nameOf));
  const more = unique(names.map(normalName))
    .filter((name) => !required.has(name))
    .map((name) => optional.find((each) => nameOf(each) === name && !each.includes(';')) ?? name);
  return unique([...requirements, ...more]);
}

/** Tests get no GPU, and these are gigabytes or do not install without one. */
const FOR_GPUS = /^(nvidia-.*|cupy.*|pycuda|flash-attn|tensorrt.*|cu(df|ml)-cu\d+)$/;

/** The build for processors, where the registry has one. */
export function withoutGpu(requirement: string): string[] {
  if (FOR_GPUS.test(nameOf(requirement))) return [];
  const plain = requirement
    .replace(/^(tensorflow|onnxruntime|paddlepaddle)[-_]gpu\b/i, '$1')
    .replace(/^faiss[-_]gpu\b/i, 'faiss-cpu')
    .replace(/^(jax|tensorflow)\[[^\]]*cuda[^\]]*\]/i, (_all, name: string) => (name === 'jax' ? 'jax[cpu]' : name))
    .replace(/\+(cpu|cu\d+)\b/, '');
  return [plain];
}
