import { unique } from '../../core/util/text.ts';
import { foldersAbove, nearestWith } from '../../core/util/tree.ts';
import { namedBy, type Given, type Plan, type Project } from '../ecosystem.ts';
import { findTestCall } from '../shared/ci/test-call.ts';
import { withNewLines } from '../shared/new-lines.ts';
import { planOf, step } from '../shared/plan.ts';
import { evidenceOf, finalVersion } from '../shared/release-lines.ts';
import { declareInstalled, importPath, installProject, withVersion } from './checkout.ts';
import { buildToolsDate, cutOffOf, pytestDates } from './dates.ts';
import { NEAREST } from './diagnose.ts';
import { cythonCommands, rebuildCommand, systemPackagesFor, usesRust } from './extensions.ts';
import { files } from './files.ts';
import { ENVIRONMENT_PREFIX, installDependencies, isTooOldForUv, type Installation } from './installation.ts';
import { readLockfile, readMetadata } from './metadata.ts';
import { choosePython, LINES, patchReleaseOf } from './python-version.ts';
import { nameOf, normalName, unpinned } from './requirement.ts';
import { readWanted, withoutGpu } from './wanted-packages.ts';

export async function derive(project: Project, repairs: readonly string[], given: Given): Promise<Plan> {
  const { base, merged } = project;
  const folder = packageFolder(project);
  const metadata = await readMetadata(base, folder);
  const main = { folder, metadata };
  const lines = await withNewLines(project, LINES, { name: 'python', daysToNext: 330 });
  const chosen = finalVersion(lines, await choosePython(project, main, lines), repairs, given.toolchainVersion);
  const isPython2 = repairs.includes('python-2') && !given.toolchainVersion && project.date < '2020';
  const line = isPython2 ? { version: '2.7', source: 'it does not run on Python 3' } : chosen;
  const isOfTheDay = repairs.includes('merge-date') && !given.toolchainVersion;
  const version = isOfTheDay ? await patchReleaseOf(project, line) : line;
  const ci = await findTestCall(
    base,
    ({ words }) =>
      /\b(py\.?test|unittest|tox|nox|nosetests|(setup|manage)\.py test)\b/.test(words.join(' ')) &&
      !words.includes('install'),
  );

  const { packages, requirements, added, command, evidence } = await readWanted(project, main, ci, repairs);
  const isLoose = repairs.includes('loose-versions');
  const lockfile = await readLockfile(added.length > 0 ? merged : base, unique([folder, '.']));
  // Only a known name can keep a later release of the project itself out.
  const mayLookAhead = metadata.name !== undefined || !metadata.isInstallable;
  const allowed = repairs.filter((name) => mayLookAhead || name !== 'a-year-later');
  const cutOff = await cutOffOf(project, folder, allowed, added.length > 0);
  const isOld = isTooOldForUv(version.version);
  const isPlainPip = isOld && repairs.includes('plain-pip');
  const installation: Installation = {
    python: version.version,
    packages,
    requirements: isLoose ? requirements.map(unpinned) : requirements,
    constraints: isLoose ? [] : (lockfile?.constraints.flatMap(withoutGpu).filter((each) => !isOurTool(each)) ?? []),
    date: cutOff.date,
    dates: pytestDates(cutOff.date, requirements, requirements.map(nameOf).includes('nose')),
    buildToolsDate: buildToolsDate(cutOff.date, repairs),
    isPlainPip,
    isNearest: repairs.includes(NEAREST) && !isPlainPip,
    imported: namedBy(repairs, 'add').map(normalName),
  };
  const isInstalled = metadata.isInstallable && !repairs.includes('no-editable-install');
  const tag = /\d+(\.\d+)+/.exec((await project.lastTag()) ?? '')?.[0] ?? '999.0';
  const rebuild = isInstalled && rebuildCommand(project, main);
  const hasRust = isInstalled && usesRust(main);
  const tools = [...(isOld ? ['pip'] : []), ...(hasRust ? ['rust'] : [])];

  return planOf({
    ecosystem: 'python',
    toolchain: {
      name: 'python',
      version: version.version,
      resolver: 'uv=0.9',
      setup: [],
      ...(tools.length > 0 && { tools }),
    },
    systemPackages: [...(ci?.systemPackages ?? []), ...systemPackagesFor([...requirements, ...metadata.buildRequires])],
    // conda-forge's Python would look for its own compilers.
    env: {
      CC: 'gcc',
      CXX: 'g++',
      LDSHARED: 'gcc -shared',
      ...(hasRust && { CARGO_HOME: '/opt/cargo' }),
      ...(requirements.some((each) => /^(pyqt|pyside)\d/.test(nameOf(each))) && { QT_QPA_PLATFORM: 'offscreen' }),
      ...(!isInstalled && { PYTHONPATH: packages.map((each) => importPath(each.folder, base.paths)).join(':') }),
    },
    resolution: isPlainPip ? 'unpinned' : lockfile ? 'lockfile' : 'date',
    ...(await installDependencies(installation)),
    added: added.map(nameOf),
    path: [`${ENVIRONMENT_PREFIX}/bin`],
    prepare: isInstalled
      ? [...(await cythonCommands(base, folder)).map((run) => step(run, folder)), ...installProject(installation, tag)]
      : packages.flatMap(({ metadata: { name } }) => (name ? declareInstalled(name, tag) : [])),
    build: rebuild
      ? [...(await cythonCommands(merged, folder)), withVersion(tag, rebuild)].map((run) => step(run, folder))
      : [],
    tests: [command],
    evidence: [
      evidenceOf('Python', version),
      ...(lockfile ? [{ choice: 'versions', value: 'locked', source: lockfile.source }] : []),
      ...(isPlainPip ? [] : [{ choice: 'versions', value: `as of ${cutOff.date}`, source: cutOff.source }]),
      ...(installation.isNearest ? [NEAREST_EVIDENCE] : []),
      ...packages
        .slice(0, -1)
        .map((each) => ({ choice: 'also installed', value: each.folder, source: 'the checkout' })),
      ...evidence,
      ...(ci?.evidence ?? []),
    ],
  });
}

const NEAREST_EVIDENCE = {
  choice: 'versions',
  value: 'the nearest, or none, of what cannot be had or built',
  source: 'the build log names each',
};

const isOurTool = (requirement: string) => /^(pip|setuptools|wheel)$/.test(nameOf(requirement));

/** The package of the fix. A test may well sit inside an example project with a manifest of its own. */
function packageFolder({ base, testFiles, fixFiles }: Project): string {
  const sources = [...fixFiles, ...testFiles].filter((file) => /\.pyx?$/.test(file));
  const packages = sources.flatMap((file) => nearestWith(base, files.manifests, file) ?? []);
  return packages.find((folder) => testFiles.some((file) => foldersAbove(file).includes(folder))) ?? packages[0] ?? '.';
}
