import { posix } from 'node:path';
import { RESOLVER_PREFIX, TOOLCHAIN_PREFIX, WORKDIR, type Step } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { STAGING, step, type Draft, type Files } from '../shared/plan.ts';
import { compareVersions } from '../shared/release-lines.ts';
import type { Metadata } from './metadata.ts';
import { nameOf, normalName } from './requirements.ts';

export const ENVIRONMENT_PREFIX = '/opt/venv';
const PIP_INSTALL = 'python -m pip install --no-cache-dir';
const FROZEN = 'frozen.txt';
const UV = `${RESOLVER_PREFIX}/bin/uv --no-config --no-cache`;

/** Build tools are never older than this, when all common ones could install a project in place. */
export const EDITABLE_SINCE = '2022-09-01T00:00:00.000Z';

/**
 * What conda-forge installs for the lines that uv only resolves for. uv would judge markers by their first releases.
 */
const LAST_PATCHES: Record<string, string | undefined> = { '2.7': '2.7.15', '3.6': '3.6.15' };

export interface Installation {
  python: string;
  metadata: Metadata;
  requirements: string[];
  constraints: string[];
  date: string;
  buildToolsDate: string;
  /** Packages that may be of any date. */
  undated: string[];
  /** Leaves uv out, and with it the date. It cannot read a package whose setup.py runs only on an old Python. */
  isPlainPip: boolean;
}

/** The files and commands of the dependency layer. */
export function installDependencies(installation: Installation): Pick<Draft, 'files' | 'install' | 'lockfiles'> {
  const { python, metadata, requirements, constraints, isPlainPip } = installation;
  const asFile = (lines: string[]) => `${lines.toSorted().join('\n')}\n`;
  const files: Files = new Map([['requirements.txt', asFile([...requirements, ...buildToolsOf(metadata)])]]);
  if (isPlainPip) {
    const keptAt = `${TOOLCHAIN_PREFIX}/${FROZEN}`;
    const install = `touch ${FROZEN} && ${PIP_INSTALL} -r requirements.txt -c ${FROZEN}`;
    return {
      files,
      install: [`${install} && python -m pip list --format=freeze > ${keptAt}`],
      lockfiles: [{ layer: 'dependencies', path: `${STAGING}/${FROZEN}`, keptAt }],
    };
  }

  files.set('constraints.txt', asFile(constraints));
  // A plugin may require the project itself, and a release of it must not get in beside the checkout.
  files.set('overrides.txt', metadata.name ? `${normalName(metadata.name)}; sys_platform == "never"\n` : '\n');
  const lists = 'requirements.txt -c constraints.txt --overrides overrides.txt';
  if (isTooOldForUv(python)) {
    const compile = `${UV} pip compile --python /usr/bin/python3 --python-version ${LAST_PATCHES[python] ?? python} ${datesOf(installation)}`;
    return {
      files,
      install: [`${compile} ${lists} -o /tmp/locked.txt && ${PIP_INSTALL} --no-deps -r /tmp/locked.txt`],
    };
  }
  return {
    files,
    install: [
      `${UV} venv --python ${TOOLCHAIN_PREFIX}/bin/python ${ENVIRONMENT_PREFIX}`,
      `${uvInstall(installation)} -r ${lists}`,
    ],
  };
}

/** uv resolves for these, but does not install into them. */
export function isTooOldForUv(python: string): boolean {
  return compareVersions(python, '3.7') < 0;
}

function buildToolsOf({ buildRequires }: Metadata): string[] {
  const names = buildRequires.map(nameOf);
  const forEditable = names.includes('hatchling') ? ['editables'] : [];
  // Their versions are left open, as old ones cannot install a project in place.
  const declared = buildRequires.map((each) =>
    IS_BACKEND.test(nameOf(each)) ? nameOf(each).replace(/^(poetry|flit)$/, '$1-core') : each,
  );
  return ['pip', 'setuptools', 'wheel', ...forEditable, ...declared];
}

const IS_BACKEND = /^(pip|setuptools|wheel|poetry(-core)?|flit(-core)?|hatchling|pdm-\w+)$/;

function uvInstall(installation: Installation): string {
  return `${UV} pip install --python ${ENVIRONMENT_PREFIX} ${datesOf(installation)}`;
}

function datesOf({ date, buildToolsDate, undated, metadata }: Installation): string {
  const backends = new Set(
    buildToolsOf(metadata)
      .map(nameOf)
      .filter((name) => IS_BACKEND.test(name) || name === 'editables'),
  );
  const later = buildToolsDate > date ? [...backends].sort() : [];
  const dates = [
    `--exclude-newer=${date}`,
    ...later.map((name) => `--exclude-newer-package=${name}=${buildToolsDate}`),
    ...undated.map((name) => `--exclude-newer-package=${name}=2100-01-01T00:00:00Z`),
  ];
  return shellWords(...dates);
}

/** Makes the checkout the installed package, so that a patch takes effect at once. */
export function installProject(installation: Installation, folder: string, version: string): Step[] {
  const { python, metadata } = installation;
  // The image has no tags, and these tools take the version from them.
  const pretend = [
    'SETUPTOOLS_SCM_PRETEND_VERSION',
    'PBR_VERSION',
    'PDM_BUILD_SCM_VERSION',
    'POETRY_DYNAMIC_VERSIONING_BYPASS',
  ]
    .map((name) => `${name}=${shellWords(version)}`)
    .join(' ');
  const pip = `${PIP_INSTALL} --no-build-isolation ${isTooOldForUv(python) ? '' : '--no-deps '}-e .`;
  const { computedBy } = metadata;
  const rest =
    computedBy && !isTooOldForUv(python) ? [`${uvInstall(installation)} --no-build-isolation -r ${computedBy}`] : [];
  return [step([`export ${pretend}`, pip, ...rest].join(' && '), folder)];
}

/** For a project that cannot be installed: its folders go on the import path. */
export function importPath(folder: string, paths: readonly string[]): string {
  const roots = ['src', 'lib']
    .map((name) => posix.join(folder, name))
    .filter((root) => paths.some((path) => path.startsWith(`${root}/`)) && !paths.includes(`${root}/__init__.py`));
  return [...roots, folder].map((root) => posix.join(WORKDIR, root)).join(':');
}
