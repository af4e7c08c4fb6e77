import type { TestCommand } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { readText } from '../../core/util/tree.ts';
import type { Given, NoPlan, Plan, Project } from '../ecosystem.ts';
import { packageOf, type Package } from '../shared/package.ts';
import { debianLibraries, lockedBy, planOf, step, type Draft } from '../shared/plan.ts';
import {
  atLeast,
  compareVersions,
  evidenceOf,
  finalVersion,
  lineFor,
  type Choice,
  type ReleaseLines,
} from '../shared/release-lines.ts';
import { chooseVersion } from '../shared/toolchain-version.ts';
import { extensionSteps } from './extensions.ts';
import { files } from './files.ts';
import { readManifests, type Gem, type Manifests } from './gems.ts';
import { testCommands } from './tests.ts';

/** conda-forge's, from the first that comes with Bundler. It has no 3.0. */
const LINES: ReleaseLines = [
  { version: '2.6', released: '2018-12-25' },
  { version: '2.7', released: '2019-12-25' },
  { version: '3.1', released: '2021-12-25' },
  { version: '3.2', released: '2022-12-25' },
  { version: '3.3', released: '2023-12-25' },
  { version: '3.4', released: '2024-12-25' },
  { version: '4.0', released: '2025-12-25' },
];

const IN_DEBIAN: Choice = { version: '3.1', source: 'Debian' };
const GEM_HOME = '/opt/gems';
const OUR_GEMFILE = `${GEM_HOME}/Gemfile`;
/** Tools that Gemfiles list beside the test runner, and that tests seldom load. */
const TOOLS =
  /^(bundler|rake|rake-compiler.*|rubocop.*|standard|yard.*|rdoc|redcarpet|guard.*|irb|debug|byebug|appraisal)$/;
/** Ruby compiles a gem's C code with the programs that built Ruby itself. This gives Debian's programs those names. */
const LINK_COMPILERS = [
  `prefix=$(ruby -e 'print File.basename(RbConfig::CONFIG["CC"].split[0]).sub(/[^-]*$/, "")')`,
  'for tool in cc c++ gcc g++ ar ranlib strip; do ln -sf /usr/bin/$tool /usr/local/bin/$prefix$tool; done',
].join(' && ');

interface Setting {
  project: Project;
  pack: Package;
  manifests: Manifests;
  /** The gems that only the fix declares. */
  added: Gem[];
  repairs: readonly string[];
}

type Installation = Omit<Draft, 'ecosystem' | 'tests'>;

/** Debian's gems come compiled, so Bundler fetches only for a lockfile, a given version of Ruby, or as a repair. */
export async function derive(project: Project, repairs: readonly string[], given: Given): Promise<Plan | NoPlan> {
  const pack = await packageOf(project, files.manifests);
  const atBase = await readManifests(project.base, pack.folder);
  const manifests = await readManifests(project.merged, pack.folder);
  const tests = await testCommands(project, pack, manifests);
  if (tests.length === 0 && !given.tests) {
    return { cause: 'no-test-runner', detail: 'there are no tests for RSpec, Minitest or test-unit' };
  }

  const added = manifests.gems.filter(({ name }) => !atBase.gems.some((gem) => gem.name === name));
  const setting = { project, pack, manifests, added, repairs };
  const needsOwnGemfile =
    project.base.paths.includes(pack.at('Gemfile.lock')) ||
    given.toolchainVersion !== undefined ||
    compareVersions(manifests.leastRuby ?? '0', IN_DEBIAN.version) > 0 ||
    repairs.includes('from-registry');
  const installation =
    needsOwnGemfile && project.base.paths.includes(pack.at('Gemfile'))
      ? await withOwnGemfile(setting, given)
      : fromDebian(setting, tests);
  const extensions = extensionSteps(project, pack);
  return planOf({
    ...installation,
    ecosystem: 'ruby',
    systemPackages: extensions.length > 0 && installation.toolchain.fromDebian ? ['ruby-dev'] : [],
    build: [...(installation.build ?? []), ...extensions],
    added: added.map(({ name }) => name),
    tests,
  });
}

const inDebian = (name: string) =>
  `ruby-${name
    .toLowerCase()
    .replace(/^ruby[-_]/, '')
    .replaceAll('_', '-')}`;

/**
 * Bundler gets a Gemfile of ours, without the tools. It fails if Debian's version of a gem is not one that is allowed.
 */
function fromDebian({ pack, manifests: { own, gems } }: Setting, tests: TestCommand[]): Installation {
  const runners = tests
    .map(({ runner }) => ({ name: runner, constraints: [] }))
    .filter(({ name }) => name !== own && !gems.some((gem) => gem.name === name));
  const needed: Gem[] = [...runners, ...gems.filter(({ name }) => !TOOLS.test(name))];
  const names = needed.map(({ name }) => name);
  const gemfile = needed.map(({ name, constraints }) => `gem '${[name, ...constraints].join("', '")}'\n`).join('');
  return {
    toolchain: { name: 'ruby', version: IN_DEBIAN.version, fromDebian: 'ruby', tools: ['bundler'], setup: [] },
    env: { BUNDLE_GEMFILE: OUR_GEMFILE },
    resolution: 'unpinned',
    files: new Map([['Gemfile', gemfile]]),
    install: [
      debianLibraries(names.map(inDebian), own ? [inDebian(own)] : []),
      `install -D -m 644 Gemfile ${OUR_GEMFILE} && bundle install --local`,
    ],
    evidence: [evidenceOf('Ruby', IN_DEBIAN), { choice: 'gems', value: names.join(', '), source: pack.path }],
  };
}

/** A Gemfile may read any file of the project, so Bundler can run only in the task layer, beside the source. */
async function withOwnGemfile(setting: Setting, given: Given): Promise<Installation> {
  const { project, pack, manifests, added, repairs } = setting;
  const { own, hasSource } = manifests;
  const ruby = finalVersion(LINES, await chooseRuby(setting), repairs, given.toolchainVersion);
  const lockfile = (await readText(project.base, pack.at('Gemfile.lock'))) ?? '';
  // Later versions of Ruby fetch the lockfile's Bundler by themselves.
  const bundler = compareVersions(ruby.version, '3.1') < 0 && /^BUNDLED WITH\s+(\d[\d.]*)/m.exec(lockfile)?.[1];
  const gems = [...(bundler ? [{ name: 'bundler', constraints: [bundler] }] : []), ...added];
  // Another gem may depend on a later release of the project.
  const removeOwn = own ? [`rm -rf ${GEM_HOME}/{gems,specifications,cache}/${own}-[0-9]*`] : [];
  const install = [...(hasSource ? gems.map(gemInstall) : []), 'bundle install', ...removeOwn];
  return {
    toolchain: { name: 'ruby', version: ruby.version, setup: [step(LINK_COMPILERS)] },
    ...(hasSource && { registry: 'https://index.rubygems.org/info/rake' }),
    env: { GEM_HOME, BUNDLE_SILENCE_ROOT_WARNING: '1' },
    ...lockedBy(project, pack.at('Gemfile.lock')),
    path: [`${GEM_HOME}/bin`],
    prepare: [step(install.join(' && '), pack.folder)],
    // A patch may have changed the Gemfile, or the version of the project's own gem.
    build: [step('bundle install --local', pack.folder)],
    evidence: [evidenceOf('Ruby', ruby), { choice: 'gems', value: "Bundler's choice", source: pack.at('Gemfile') }],
  };
}

function gemInstall({ name, constraints }: Gem): string {
  const version = constraints.length > 0 ? ['--version', constraints.join(', ')] : [];
  return shellWords('gem', 'install', '--no-document', '--conservative', name, ...version);
}

async function chooseRuby({ project, pack, manifests: { leastRuby } }: Setting): Promise<Choice> {
  const source = pack.at('.ruby-version');
  const pinned = /^(?:ruby-)?(\d+\.\d+)/.exec((await readText(project.base, source)) ?? '')?.[1];
  const stated = pinned
    ? { version: lineFor(LINES, pinned), source }
    : await chooseVersion(project, LINES, { names: ['ruby', 'rvm'] });
  return atLeast(LINES, stated, leastRuby ? { version: leastRuby, source: pack.path } : undefined);
}
