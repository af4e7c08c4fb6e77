import { posix } from 'node:path';
import { unique } from '../../core/util/text.ts';
import { foldersAbove, nearestWith, type Tree } from '../../core/util/tree.ts';
import { namedBy, type Given, type Plan, type Project } from '../ecosystem.ts';
import { findTestCall } from '../shared/ci/test-call.ts';
import { planOf, step } from '../shared/plan.ts';
import { evidenceOf, finalVersion } from '../shared/release-lines.ts';
import { pluginsFor } from './diagnose.ts';
import { files } from './files.ts';
import {
  EDITABLE_SINCE,
  ENVIRONMENT_PREFIX,
  importPath,
  installDependencies,
  installProject,
  isTooOldForUv,
} from './installation.ts';
import { readLockfile, readMetadata } from './metadata.ts';
import { choosePython, LINES } from './python-version.ts';
import { nameOf, normalName, unpinned } from './requirements.ts';
import { pytestSettings, testCommandOf } from './test-command.ts';
import { readTestNeeds } from './test-needs.ts';

const YEAR_MS = 365 * 86_400_000;

export async function derive(project: Project, repairs: readonly string[], given: Given): Promise<Plan> {
  const { base, merged } = project;
  const folder = packageFolder(project);
  const metadata = await readMetadata(base, folder);
  const version = finalVersion(LINES, await choosePython(project, metadata), repairs, given.toolchainVersion);
  const ci = await findTestCall(
    base,
    ({ words }) => /\b(py\.?test|unittest|tox|nox|nosetests)\b/.test(words.join(' ')) && !words.includes('install'),
  );

  const needsOf = async (tree: Tree) =>
    readTestNeeds(tree, folder, await readMetadata(tree, folder), ci?.job ?? [], repairs.includes('all-extras'));
  const atBase = await needsOf(base);
  const withFix = await needsOf(merged);
  const added = withFix.requirements.filter((each) => !atBase.requirements.includes(each));
  const command = await testCommandOf(project, folder, ci, withFix.requirements, repairs);
  const settings = await pytestSettings(merged, folder);
  const tools =
    command.runner === 'pytest' ? ['pytest', ...pluginsFor(`${settings} ${Object.keys(command.env).join()}`)] : [];
  const isLoose = (each: string) =>
    repairs.includes('loose-versions') || namedBy(repairs, 'loosen').includes(nameOf(each));
  // What only the base requires stays, unless the fix asks for another version of it.
  const kept = atBase.requirements.filter((each) => !added.some((other) => nameOf(other) === nameOf(each)));
  const requirements = unique([
    ...kept,
    ...withFix.requirements,
    ...tools,
    ...namedBy(repairs, 'add').filter((name) => !isOwnModule(merged, name)),
  ])
    .filter((each) => ![...namedBy(repairs, 'drop'), normalName(metadata.name ?? '')].includes(nameOf(each)))
    .map((each) => (isLoose(each) ? unpinned(each) : each));

  const lockfile = await readLockfile(added.length > 0 ? merged : base, unique([folder, '.']));
  // Only a known name can keep a later release of the project itself out.
  const mayLookAhead = metadata.name !== undefined || !metadata.isInstallable;
  const allowed = repairs.filter((name) => mayLookAhead || name !== 'a-year-later');
  const cutOff = await cutOffOf(project, folder, allowed, added.length > 0);
  const isOld = isTooOldForUv(version.version);
  const isPlainPip = isOld && repairs.includes('plain-pip');
  const installation = {
    python: version.version,
    metadata,
    requirements,
    constraints:
      lockfile?.constraints.filter((each) => !isLoose(each) && !/^(pip|setuptools|wheel)$/.test(nameOf(each))) ?? [],
    date: cutOff.date,
    undated: namedBy(repairs, 'undate'),
    isPlainPip,
    buildToolsDate: repairs.includes('newer-build-tools')
      ? yearAfter(latest(cutOff.date, EDITABLE_SINCE))
      : EDITABLE_SINCE,
  };
  const isInstalled = metadata.isInstallable && !repairs.includes('no-editable-install');
  const tag = /\d+(\.\d+)+/.exec((await project.lastTag()) ?? '')?.[0] ?? '999.0';
  const install = isInstalled ? installProject(installation, folder, tag) : [];

  return planOf({
    ecosystem: 'python',
    toolchain: {
      name: 'python',
      version: version.version,
      resolver: 'uv=0.9',
      setup: [],
      ...(isOld && { tools: ['pip'] }),
    },
    systemPackages: ci?.systemPackages,
    // conda-forge's Python would look for its own compilers.
    env: {
      CC: 'gcc',
      CXX: 'g++',
      LDSHARED: 'gcc -shared',
      ...(!isInstalled && { PYTHONPATH: importPath(folder, base.paths) }),
    },
    resolution: isPlainPip ? 'unpinned' : lockfile ? 'lockfile' : 'date',
    ...installDependencies(installation),
    added: added.map(nameOf),
    path: [`${ENVIRONMENT_PREFIX}/bin`],
    prepare: install,
    build:
      project.fixFiles.some((file) => /\.(c|cc|cpp|h|hpp|pyx|pxd|pxi)$/.test(file)) && isInstalled
        ? [step(REBUILD, folder)]
        : [],
    tests: [command],
    evidence: [
      evidenceOf('Python', version),
      ...(lockfile ? [{ choice: 'versions', value: 'locked', source: lockfile.source }] : []),
      ...(isPlainPip ? [] : [{ choice: 'versions', value: `as of ${cutOff.date}`, source: cutOff.source }]),
      ...withFix.evidence,
      ...(ci?.evidence ?? []),
    ],
  });
}

const REBUILD = 'python setup.py build_ext --inplace';

/** The package of the fix. A test may well sit inside an example project with a manifest of its own. */
function packageFolder({ base, testFiles, fixFiles }: Project): string {
  const sources = [...fixFiles, ...testFiles].filter((file) => /\.pyx?$/.test(file));
  const packages = sources.flatMap((file) => nearestWith(base, files.manifests, file) ?? []);
  return packages.find((folder) => testFiles.some((file) => foldersAbove(file).includes(folder))) ?? packages[0] ?? '.';
}

/**
 * A stranger's package of the same name must not stand in for a module of the project, such as one that the fix adds.
 */
function isOwnModule({ paths }: Tree, name: string): boolean {
  return paths.some((path) => path.split('/').some((part) => part === name || part === `${name}.py`));
}

const latest = (a: string, b: string) => (a > b ? a : b);
const yearAfter = (date: string) => new Date(Date.parse(date) + YEAR_MS).toISOString();

async function cutOffOf(project: Project, folder: string, repairs: readonly string[], fixAdds: boolean) {
  if (repairs.includes('a-year-later')) return { date: yearAfter(project.date), source: 'a year after the merge' };
  if (fixAdds || repairs.includes('merge-date')) return { date: project.date, source: 'the merge' };
  const manifests = project.base.paths.filter((path) =>
    /^([^/]+\/)?([^/]*require[^/]*|tox\.ini|[^/]+\.lock)$/.test(path),
  );
  const changed = await project.lastChanged([...files.manifests.map((name) => posix.join(folder, name)), ...manifests]);
  // Manifests may stand unchanged for years, while the Python that is chosen moves on.
  const halfYear = `${project.date.slice(0, 4)}-${project.date.slice(5, 7) < '07' ? '01' : '07'}-01T00:00:00.000Z`;
  return changed > halfYear
    ? { date: changed, source: 'the last change of the manifests' }
    : { date: halfYear, source: 'the start of the half-year of the merge' };
}
