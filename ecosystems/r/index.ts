import { condaInstall } from '../../core/image/layers.ts';
import { TOOLCHAIN_PREFIX } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { captures, unique } from '../../core/util/text.ts';
import { diagnoseByLog, namedBy, type Ecosystem, type Given, type Project } from '../ecosystem.ts';
import { declaredIn, packageOf } from '../shared/package.ts';
import { planOf, step, testCommand } from '../shared/plan.ts';
import { evidenceOf, finalVersion, VERSION_REPAIRS, type ReleaseLines } from '../shared/release-lines.ts';
import { chooseVersion } from '../shared/toolchain-version.ts';
import { files } from './files.ts';

/** conda-forge builds CRAN's packages for the lines of their day, so a line also dates the dependencies. */
const LINES: ReleaseLines = [
  { version: '3.6', released: '2019-04-26' },
  { version: '4.0', released: '2020-04-24' },
  { version: '4.1', released: '2021-05-18' },
  { version: '4.2', released: '2022-04-22' },
  { version: '4.3', released: '2023-04-21' },
  { version: '4.4', released: '2024-04-24' },
  { version: '4.5', released: '2025-04-11' },
];

const PART_OF_R =
  /^(R|base|compiler|datasets|graphics|grDevices|grid|methods|parallel|splines|stats|stats4|tcltk|tools|utils)$/;
const NAME = '[A-Za-z][A-Za-z0-9.]*';
const CRAN_BY_DATE = 'https://packagemanager.posit.co/cran';

export const r: Ecosystem = {
  name: 'r',
  files,
  isTestSource: (path) => /(^|\/)testthat\/test[^/]*\.r$/i.test(path),
  leastSecondsFor: () => 0.2,
  derive,
  diagnose: diagnoseByLog([
    {
      cause: 'package-not-found',
      pattern: /does not exist \(perhaps a typo|nothing provides|Could not solve for environment/,
    },
    { cause: 'toolchain-too-old', pattern: /requires R >=|is being loaded, but >= .* is required/ },
    { cause: 'missing-dependency', pattern: /there is no package called|dependenc(y|ies) .* not available/ },
  ]),
  suggest: ({ log }) =>
    captures(log, new RegExp(`there is no package called .(${NAME})`, 'g')).map((name) => `add ${name}`),
  repairs: { ...VERSION_REPAIRS, 'package-not-found': ['newer-toolchain', 'from-registry'] },
};

function packagesUnder(description: string, fields: string): string[] {
  const values = captures(description, new RegExp(`^(?:${fields}):(.*(?:\\r?\\n[ \\t].*)*)`, 'gm'));
  const names = captures(values.join().replace(/\([^)]*\)/g, ''), new RegExp(`(${NAME})`, 'g'));
  return names.filter((name) => !PART_OF_R.test(name));
}

async function derive(project: Project, repairs: readonly string[], given: Given) {
  const pack = await packageOf(project, files.manifests);
  const [own] = packagesUnder(pack.atBase, 'Package');
  if (!own) return { cause: 'invalid-manifest', detail: `${pack.path} names no package` } as const;
  if (!project.merged.paths.some((path) => path.startsWith(pack.at('tests/testthat/'))))
    return { cause: 'no-test-runner', detail: 'there is no tests/testthat folder' } as const;

  const least = { version: /\bR\s*\(>=?\s*([\d.]+)/.exec(pack.withFix)?.[1], source: pack.path };
  const derived = await chooseVersion(project, LINES, { names: ['r'], least });
  const choice = finalVersion(LINES, derived, repairs, given.toolchainVersion);

  // Most suggested packages serve the documentation, and some are very large.
  const uses = await project.grep(`${NAME}::|(library|require|skip_if_not_installed)\\(`, '.R');
  const inTests = uses.filter(({ path }) => path.startsWith(pack.at('tests/'))).map(({ line }) => line);
  const used = new Set(inTests.join(' ').split(/[^\w.]+/));
  const { all, added } = declaredIn(pack, (text) => [
    ...packagesUnder(text, 'Depends|Imports|LinkingTo'),
    ...packagesUnder(text, 'Suggests').filter((name) => used.has(name)),
  ]);
  const needed = unique(['testthat', ...all, ...namedBy(repairs, 'add')]).filter((name) => name !== own);

  const fromRegistry = repairs.includes('from-registry');
  const snapshot = `${CRAN_BY_DATE}/${(await project.lastChanged([pack.path])).slice(0, 10)}`;
  const fromCran = `install.packages(commandArgs(TRUE), repos = "${snapshot}", Ncpus = 2)`;
  const install = fromRegistry
    ? shellWords('Rscript', '-e', fromCran, ...needed)
    : condaInstall(...needed.map((name) => (name === 'testthat' ? 'r-testthat>=3' : `r-${name.toLowerCase()}`)));

  return planOf({
    ecosystem: 'r',
    toolchain: { name: 'r-base', version: choice.version, setup: [] },
    ...(fromRegistry && { registry: `${snapshot}/src/contrib/PACKAGES.gz` }),
    resolution: fromRegistry ? 'date' : 'unpinned',
    // testthat itself may depend on a later release of the project.
    install: [`${install} && rm -rf ${TOOLCHAIN_PREFIX}/lib/R/library/${own}`],
    added,
    build: [step('R CMD INSTALL --no-docs --no-byte-compile --no-test-load --with-keep.source .', pack.folder)],
    tests: [
      testCommand('testthat', ['Rscript', '--vanilla'], {
        cwd: pack.folder,
        env: { NOT_CRAN: 'true', TESTTHAT_PARALLEL: 'false', TZ: 'UTC' },
      }),
    ],
    evidence: [evidenceOf('R', choice), { choice: 'packages', value: needed.join(', '), source: pack.path }],
  });
}
