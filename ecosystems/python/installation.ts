import { RESOLVER_PREFIX, TOOLCHAIN_PREFIX, WORKDIR } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { unique } from '../../core/util/text.ts';
import { filesIn, STAGING, type Draft, type Files } from '../shared/plan.ts';
import { NODE, stagedProgram } from '../shared/programs.ts';
import { compareVersions } from '../shared/release-lines.ts';
import { buildToolsOf, isBackend } from './build-tools.ts';
import { ONLY_WHEELS } from './extensions.ts';
import type { Metadata } from './metadata.ts';
import type { Settings } from './programs/nearest/settings.ts';
import { nameOf, normalName } from './requirement.ts';
import type { Package } from './siblings.ts';

export const ENVIRONMENT_PREFIX = '/opt/venv';
export const PIP_INSTALL = 'python -m pip install --no-cache-dir';
const FROZEN = 'frozen.txt';
const UV = `${RESOLVER_PREFIX}/bin/uv --no-config --no-cache`;
/** The program stays in the image with what it has chosen, as the task layer may need it too. */
const NEAREST_FOLDER = `${RESOLVER_PREFIX}/nearest`;
const PROGRAM = 'install-nearest.mjs';
const INSTALL_NEAREST = `${NODE} ${NEAREST_FOLDER}/${PROGRAM}`;

/**
 * What conda-forge installs for the lines that uv only resolves for. uv would judge markers by their first releases.
 */
const LAST_PATCHES: Record<string, string | undefined> = { '2.7': '2.7.15', '3.6': '3.6.15' };

export interface Installation {
  python: string;
  /** Those of the checkout. The one that the pull request is about comes last. */
  packages: Package[];
  requirements: string[];
  constraints: string[];
  date: string;
  /** The packages that are of another date. */
  dates: Map<string, string>;
  buildToolsDate: string;
  /** Leaves uv out, and with it the date. It cannot read a package whose setup.py runs only on an old Python. */
  isPlainPip: boolean;
  /** A package that cannot be had or built is taken at its nearest version, or left out. */
  isNearest: boolean;
  /** The packages that the tests were seen to import. */
  imported: string[];
}

type Layer = Pick<Draft, 'files' | 'install' | 'lockfiles'>;

/** The files and commands of the dependency layer. */
export async function installDependencies(installation: Installation): Promise<Layer> {
  const { python, packages, requirements, constraints, isPlainPip, isNearest } = installation;
  const asFile = (lines: string[]) => `${unique(lines).sort().join('\n')}\n`;
  const files: Files = new Map([
    ['requirements.txt', asFile([...requirements, ...buildToolsOf(packages, requirements)])],
  ]);
  if (isPlainPip) {
    const keptAt = `${TOOLCHAIN_PREFIX}/${FROZEN}`;
    const install = `touch ${FROZEN} && ${PIP_INSTALL} -r requirements.txt -c ${FROZEN}`;
    return {
      files,
      install: [`${install} && python -m pip list --format=freeze > ${keptAt}`],
      lockfiles: [{ layer: 'dependencies', path: `${STAGING}/${FROZEN}`, keptAt }],
    };
  }

  files.set('constraints.txt', asFile([...constraints, ...onlyWheels(python).map((name) => `--only-binary ${name}`)]));
  const isOld = isTooOldForUv(python);
  const create = isOld ? [] : [`${UV} venv --python ${TOOLCHAIN_PREFIX}/bin/python ${ENVIRONMENT_PREFIX}`];
  if (isNearest) return withNearestVersions(installation, files, create);

  files.set('overrides.txt', asFile(absent(installation).map((name) => `${name}; sys_platform == "never"`)));
  const lists = 'requirements.txt -c constraints.txt --overrides overrides.txt';
  if (!isOld) return { files, install: [...create, `${uvInstall(installation)} -r ${lists}`] };
  const target = `--python /usr/bin/python3 --python-version ${LAST_PATCHES[python] ?? python}`;
  const compile = `${UV} pip compile ${target} ${shellWords(...datesOf(installation))} ${lists} -o /tmp/locked.txt`;
  return { files, install: [`${compile} && ${PIP_INSTALL} --no-deps -r /tmp/locked.txt`] };
}

async function withNearestVersions(installation: Installation, files: Files, create: string[]): Promise<Layer> {
  const { python, packages, imported } = installation;
  const isOld = isTooOldForUv(python);
  const settings: Settings = {
    uv: `${RESOLVER_PREFIX}/bin/uv`,
    python: `${isOld ? TOOLCHAIN_PREFIX : ENVIRONMENT_PREFIX}/bin/python`,
    oldPython: isOld ? (LAST_PATCHES[python] ?? python) : undefined,
    dates: datesOf(installation),
    onlyWheels: onlyWheels(python),
    absent: absent(installation),
    required: packages.flatMap(({ metadata }) => metadata.requires.map(nameOf)),
    imported,
  };
  const own = (await stagedProgram(PROGRAM)).set('settings.json', JSON.stringify(settings));
  return {
    files: new Map([...files, ...filesIn('nearest', own)]),
    install: [...create, `cp -r nearest ${NEAREST_FOLDER} && ${INSTALL_NEAREST} requirements.txt constraints.txt`],
    lockfiles: [
      { layer: 'dependencies', path: `${STAGING}/nearest/changes.json`, keptAt: `${NEAREST_FOLDER}/changes.json` },
    ],
  };
}

/** The commands that install what a package turns out to require when it is built. */
export function installRest(installation: Installation, { computedBy }: Metadata): string[] {
  const { python, isNearest } = installation;
  if (!computedBy) return [];
  if (isNearest) return [`${INSTALL_NEAREST} --checkout ${WORKDIR}`];
  return isTooOldForUv(python) ? [] : [`${uvInstall(installation)} --no-build-isolation -r ${computedBy}`];
}

/** uv resolves for these, but does not install into them. */
export function isTooOldForUv(python: string): boolean {
  return compareVersions(python, '3.7') < 0;
}

/** uv does not know which wheels fit Python 2. */
function onlyWheels(python: string): string[] {
  return python.startsWith('2') ? [] : ONLY_WHEELS;
}

/** A plugin may require the project itself, and a release of it must not get in beside the checkout. */
function absent({ packages, requirements }: Installation): string[] {
  const names = requirements.map(nameOf);
  // PyTorch requires this large compiler, but loads it only for a GPU.
  const forGpus = names.includes('torch') && !names.includes('triton') ? ['triton'] : [];
  return [...packages.flatMap(({ metadata: { name } }) => (name ? normalName(name) : [])), ...forGpus];
}

function uvInstall(installation: Installation): string {
  return `${UV} pip install --python ${ENVIRONMENT_PREFIX} ${shellWords(...datesOf(installation))}`;
}

function datesOf({ date, dates, buildToolsDate, packages }: Installation): string[] {
  const backends = buildToolsDate > date ? buildToolsOf(packages, []).map(nameOf).filter(isBackend).sort() : [];
  const others = new Map([...backends.map((name) => [name, buildToolsDate] as const), ...dates]);
  return [`--exclude-newer=${date}`, ...[...others].map(([name, own]) => `--exclude-newer-package=${name}=${own}`)];
}
