// Makes the checkout the installed package, so that a patch takes effect at once.
import { posix } from 'node:path';
import { WORKDIR, type Step } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { step } from '../shared/plan.ts';
import { installRest, isTooOldForUv, PIP_INSTALL, type Installation } from './installation.ts';
import type { Metadata } from './metadata.ts';
import { nameOf, normalName } from './requirement.ts';

/** The image has no tags, and the tools that take the version from them read these first. */
const VERSION_VARIABLES = [
  'SETUPTOOLS_SCM_PRETEND_VERSION',
  'PBR_VERSION',
  'PDM_BUILD_SCM_VERSION',
  'POETRY_DYNAMIC_VERSIONING_BYPASS',
];
/** These have no such variable. */
const NEEDS_A_TAG = /versioningit|dunamai|uv-dynamic-versioning|git-version|vcversioner|miniver|katversion/;

export function withVersion(version: string, ...commands: string[]): string {
  const variables = VERSION_VARIABLES.map((name) => `${name}=${shellWords(version)}`);
  return [`export ${variables.join(' ')}`, ...commands].join(' && ');
}

export function installProject(installation: Installation, version: string): Step[] {
  const { python, packages, isNearest } = installation;
  return packages.map(({ folder, metadata }, i) => {
    const isLast = i === packages.length - 1;
    // uv cannot run an old Python's setup.py, so pip is left to install what only that would tell.
    const withDependencies = isLast && isTooOldForUv(python) && !isNearest;
    // Otherwise pip's own bytecode, of some megabytes, would be in every task's layer.
    const pip = `PYTHONDONTWRITEBYTECODE=1 ${PIP_INSTALL} --no-build-isolation ${withDependencies ? '' : '--no-deps '}-e .`;
    const tag = shellWords(`v${version}`);
    const install = metadata.buildRequires.some((each) => NEEDS_A_TAG.test(nameOf(each)))
      ? [`git -c user.name=none -c user.email=none tag -am none ${tag}`, pip, `git tag -d ${tag}`]
      : [pip];
    const rest = isLast ? installRest(installation, metadata) : [];
    return step(withVersion(version, ...toEditableBackend(metadata), ...install, ...rest), folder);
  });
}

/** The first backends of Poetry and Flit cannot install in place. The task layer checks the file out again. */
function toEditableBackend({ backend, isPoetry, buildRequires }: Metadata): string[] {
  if (isPoetry && backend === undefined && buildRequires.length === 0) {
    const table = ['', '[build-system]', 'requires = []', 'build-backend = "poetry.core.masonry.api"'];
    return [`printf '%s\\n' ${shellWords(...table)} >> pyproject.toml`];
  }
  const renames = 's/poetry[.]masonry[.]api/poetry.core.masonry.api/; s/flit[.]buildapi/flit_core.buildapi/';
  return /^(poetry\.masonry|flit)\./.test(backend ?? '') ? [shellWords('sed', '-i', renames, 'pyproject.toml')] : [];
}

/** A package that is only on the import path may still ask which version of it is installed. */
export function declareInstalled(name: string, version: string): Step {
  const folder = shellWords(`${normalName(name).replaceAll('-', '_')}-${version}.dist-info`);
  const lines = shellWords('Metadata-Version: 2.1', `Name: ${name}`, `Version: ${version}`);
  const packages = `"$(python -c 'import site; print(site.getsitepackages()[0])')"`;
  return step(`cd ${packages} && mkdir -p ${folder} && printf '%s\\n' ${lines} > ${folder}/METADATA`);
}

/** For a project that cannot be installed: its folders go on the import path. */
export function importPath(folder: string, paths: readonly string[]): string {
  const roots = ['src', 'lib', 'python']
    .map((name) => posix.join(folder, name))
    .filter((root) => paths.some((path) => path.startsWith(`${root}/`)) && !paths.includes(`${root}/__init__.py`));
  return [...roots, folder].map((root) => posix.join(WORKDIR, root)).join(':');
}
