import { posix } from 'node:path';
import { parse, stringify } from 'smol-toml';
import { z } from 'zod';
import { WORKDIR } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { without } from '../../core/util/text.ts';
import { lenient, readData, type Tree } from '../../core/util/tree.ts';
import { diagnoseByLog, type Ecosystem, type Given, type Project } from '../ecosystem.ts';
import { packageOf, type Package } from '../shared/package.ts';
import { planOf, STAGING, testCommand } from '../shared/plan.ts';
import { evidenceOf, finalVersion, VERSION_REPAIRS, type ReleaseLines } from '../shared/release-lines.ts';
import { chooseVersion } from '../shared/toolchain-version.ts';
import { files } from './files.ts';

const LINES: ReleaseLines = [
  { version: '1.6', released: '2021-03-24' },
  { version: '1.8', released: '2022-08-17' },
  { version: '1.10', released: '2023-12-25' },
  { version: '1.12', released: '2025-10-07' },
];

const ENVIRONMENT = '/opt/julia-environment';
/** With only standard libraries, nothing needs the registry. */
const INSTANTIATE =
  'using Pkg; all(name -> isdir(joinpath(Sys.STDLIB, name)), keys(Pkg.project().dependencies)) || Pkg.instantiate()';

const Table = lenient(z.record(z.string(), z.string()));
const ProjectFile = z.object({
  name: lenient(z.string().regex(/^\w+$/)),
  deps: Table,
  extras: Table,
  compat: Table,
  targets: lenient(z.object({ test: z.array(z.string()) })),
});

export const julia: Ecosystem = {
  name: 'julia',
  files,
  // Its files share definitions and run in the order in which this one includes them, so a suite never narrows.
  isTestSource: (path) => /(^|\/)test\/runtests\.jl$/.test(path),
  leastSecondsFor: () => 1,
  derive,
  diagnose: diagnoseByLog([
    {
      cause: 'registry-error',
      pattern: /Could not resolve host|failed to clone from|could not download|no registries have been/i,
    },
    { cause: 'peer-conflict', pattern: /Unsatisfiable requirements/ },
    { cause: 'package-not-found', pattern: /expected package .* to be registered/ },
    { cause: 'missing-dependency', pattern: /Package \w+ not found in current path/ },
  ]),
  repairs: { ...VERSION_REPAIRS, 'peer-conflict': ['newer-toolchain', 'older-toolchain'] },
};

/** What the package and its tests need, as one environment that holds nothing of the package itself. */
async function environmentOf(tree: Tree, pack: Package) {
  const main = await readData(tree, pack.path, parse, ProjectFile);
  const ofTests = await readData(tree, pack.at('test/Project.toml'), parse, ProjectFile);
  const extras = Object.entries(main?.extras ?? {}).filter(([name]) => main?.targets?.test.includes(name));
  const listed = Object.entries({ ...main?.deps, ...Object.fromEntries(extras), ...ofTests?.deps });
  const deps = Object.fromEntries(listed.filter(([name]) => name !== main?.name).sort());
  const compat = Object.entries({ ...ofTests?.compat, ...main?.compat }).filter(([name]) => name in deps);
  return { own: main?.name, julia: main?.compat?.julia, deps, compat: Object.fromEntries(compat.sort()) };
}

async function derive(project: Project, repairs: readonly string[], given: Given) {
  // The tests' own Project.toml marks no package.
  const testFiles = project.testFiles.map((path) => path.replace(/(^|\/)test\/.*/, '$1test'));
  const pack = await packageOf({ ...project, testFiles }, files.manifests);
  const { own, julia: allowed, deps, compat } = await environmentOf(project.merged, pack);
  if (!own) return { cause: 'invalid-manifest', detail: `${pack.path} names no package` } as const;

  const least = { version: /\d+\.\d+/.exec(allowed ?? '')?.[0], source: pack.path };
  const derived = await chooseVersion(project, LINES, { names: ['julia', 'version'], least });
  const choice = finalVersion(LINES, derived, repairs, given.toolchainVersion);
  const instantiate = shellWords('julia', `--project=${ENVIRONMENT}`, '-e', INSTANTIATE);
  const loadPath = [posix.join(WORKDIR, pack.folder), ENVIRONMENT, '@stdlib'].join(':');

  return planOf({
    ecosystem: 'julia',
    toolchain: { name: 'julia', version: choice.version, setup: [] },
    resolution: 'unpinned',
    lockfiles: [{ layer: 'dependencies', path: `${STAGING}/Manifest.toml`, keptAt: `${ENVIRONMENT}/Manifest.toml` }],
    files: new Map([['Project.toml', stringify({ deps, compat })]]),
    // A test's dependency may depend on a later release of the project.
    install: [`install -D -t ${ENVIRONMENT} *.toml && ${instantiate} && rm -rf ~/.julia/{packages,compiled/*}/${own}`],
    added: without(Object.keys(deps), Object.keys((await environmentOf(project.base, pack)).deps)),
    tests: [
      testCommand('julia-test', ['julia', '--startup-file=no', '--check-bounds=yes', '--depwarn=yes', '-O1'], {
        cwd: pack.folder,
        env: { JULIA_LOAD_PATH: loadPath },
      }),
    ],
    evidence: [evidenceOf('Julia', choice), { choice: 'package', value: own, source: pack.path }],
  });
}
