import { posix } from 'node:path';
import { sha256 } from './hash.ts';
import { PRIVATE_NODE_PREFIX, RESOLVER_PREFIX, TOOLCHAIN_PREFIX, WORKDIR, type Recipe, type Step } from './recipe.ts';
import { shellWords } from './shell.ts';

export type LayerName = 'root' | 'toolchain' | 'dependencies' | 'task' | 'package-index';

export interface Layer {
  name: LayerName;
  /** Made from everything that goes into the layer, so a changed recipe never finds an old image. */
  tag: string;
  dockerfile: string;
}

/** The folders of the build context that the dependency and task layers copy. */
export const MANIFESTS_FOLDER = 'manifests';
export const SOURCE_FOLDER = 'source.git';

/** Every step of every layer inherits it, so `prune` can tell what is ours even where it has no name. */
export const IMAGE_LABEL = 'taskmill.image';

const ROOT_PACKAGES = ['build-essential', 'ca-certificates', 'curl', 'git', 'patch', 'procps', 'python3', 'tzdata'];

/** The four images of a task, each built on the one before. */
export function layersOf(recipe: Recipe, baseCommit: string, baseImage: string): Layer[] {
  const files = recipe.dependencies.files.map(({ path, sha256: hash }) => [path, hash]);
  return stacked(baseImage, stagesOf(recipe, baseCommit), files);
}

/** The root, and on it an image that knows which Debian package holds each file. */
export function packageIndexLayers(baseImage: string): Layer[] {
  const index = [run('apt-get update && apt-get install -y --no-install-recommends apt-file && apt-file update')];
  return stacked(
    baseImage,
    [
      ['root', rootInstructions()],
      ['package-index', index],
    ],
    [],
  );
}

function stacked(baseImage: string, stages: [LayerName, string[]][], manifests: string[][]): Layer[] {
  const layers: Layer[] = [];
  for (const [name, instructions] of stages) {
    const dockerfile = [`FROM ${layers.at(-1)?.tag ?? baseImage}`, ...instructions, ''].join('\n');
    const key = sha256(JSON.stringify([dockerfile, name === 'dependencies' ? manifests : []]));
    layers.push({ name, dockerfile, tag: `taskmill/${name}:${key.slice(0, 20)}` });
  }
  return layers;
}

/** The same four layers as one file, for reading or for building elsewhere. */
export function dockerfileOf(recipe: Recipe, baseCommit: string, baseImage: string): string {
  const stages = stagesOf(recipe, baseCommit);
  return stages
    .map(([name, instructions], i) => [`FROM ${stages[i - 1]?.[0] ?? baseImage} AS ${name}`, ...instructions, ''])
    .map((lines) => lines.join('\n'))
    .join('\n');
}

/** For a build context that travels. `--build-arg BASE_IMAGE=…` names a mirror's copy, or one that trusts a proxy. */
export function portableDockerfileOf(recipe: Recipe, baseCommit: string, baseImage: string): string {
  return `ARG BASE_IMAGE=${baseImage}\n${dockerfileOf(recipe, baseCommit, '$BASE_IMAGE')}`;
}

function stagesOf(recipe: Recipe, baseCommit: string): [LayerName, string[]][] {
  return [
    ['root', rootInstructions()],
    ['toolchain', toolchainInstructions(recipe)],
    ['dependencies', dependencyInstructions(recipe)],
    ['task', taskInstructions(recipe, baseCommit)],
  ];
}

function rootInstructions(): string[] {
  return [
    `LABEL ${IMAGE_LABEL}=true`,
    'USER root',
    'ENTRYPOINT []',
    'SHELL ["/bin/bash", "-o", "pipefail", "-c"]',
    'ENV LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive',
    run(aptInstall(ROOT_PACKAGES)),
    run(condaCreate(PRIVATE_NODE_PREFIX, 'nodejs=22')),
  ];
}

function toolchainInstructions({ toolchain }: Recipe): string[] {
  const { name, version, fromDebian, tools = [], resolver, unused = [] } = toolchain;
  function fromConda(prefix: string, ...specs: string[]): string {
    const trim = unused.length > 0 ? ` && cd ${prefix} && rm -rf ${unused.join(' ')}` : '';
    return run(condaCreate(prefix, ...specs) + trim);
  }
  return [
    // First, so that all versions of a toolchain share it.
    ...(resolver ? [fromConda(RESOLVER_PREFIX, resolver)] : []),
    fromDebian
      ? run(aptInstall([`${name}-${version}`, ...tools]))
      : fromConda(TOOLCHAIN_PREFIX, `${name}=${version}`, ...tools),
    pathInstruction([`${TOOLCHAIN_PREFIX}/bin`]),
    ...toolchain.setup.map(({ run: command }) => run(withCleanUp(command))),
  ];
}

function dependencyInstructions({ systemPackages, env, dependencies }: Recipe): string[] {
  const variables = Object.entries(env).sort(([a], [b]) => (a < b ? -1 : 1));
  return [
    ...(systemPackages.length > 0 ? [run(aptInstall(systemPackages))] : []),
    ...(variables.length > 0 ? [`ENV ${variables.map(([k, v]) => `${k}="${escaped(v)}"`).join(' \\\n    ')}`] : []),
    `WORKDIR ${WORKDIR}`,
    ...(dependencies.files.length > 0 ? [`COPY ${MANIFESTS_FOLDER}/ ./`] : []),
    ...dependencies.install.map(runStep),
  ];
}

function taskInstructions({ path, submodules = [], prepare, build, link }: Recipe, baseCommit: string): string[] {
  const checkOut = `git reset --quiet --hard ${shellWords(baseCommit)}`;
  // `git clean` must leave what was installed or built, and the grader must tell it from what an agent adds.
  const asPatterns = String.raw`sed -z 's|[][*?\ ]|\\&|g; s|^|/|' | tr '\0' '\n'`;
  const listOutputs = `git ls-files -z --others --directory | ${asPatterns} >> .git/info/exclude`;
  const addLink = link === undefined ? [] : [`(test -e /${link} || ln -s ${WORKDIR} /${link})`];
  // Each layer gives files new inodes. Without a refresh git would write them all again, and all would be rebuilt.
  const refresh = 'git update-index -q --refresh';
  const steps = [...submodules.map(submoduleStep), ...prepare, ...build];
  return [
    ...(path.length > 0 ? [pathInstruction(path)] : []),
    `COPY ${SOURCE_FOLDER}/ .git/`,
    ...(steps.length > 0 ? [run(checkOut), ...steps.map(runStep)] : []),
    run([...(steps.length > 0 ? [refresh] : []), checkOut, listOutputs, ...addLink].join(' && ')),
  ];
}

function submoduleStep({ path, commit }: NonNullable<Recipe['submodules']>[number]): Step {
  const write = `git checkout-index --all --force ${shellWords(`--prefix=${path}/`)}`;
  return { run: `export GIT_INDEX_FILE=/tmp/index && git read-tree ${commit} && ${write}`, cwd: '.' };
}

function aptInstall(packages: readonly string[]): string {
  const install = `apt-get install -y --no-install-recommends ${shellWords(...packages.toSorted())}`;
  return `apt-get update && ${install} && rm -rf /var/lib/apt/lists/*`;
}

export function condaCreate(prefix: string, ...specs: string[]): string {
  const create = `micromamba create -y -q -p ${prefix} --override-channels -c conda-forge ${shellWords(...specs)}`;
  return withCleanUp(`MAMBA_ROOT_PREFIX=/tmp/mamba ${create}`);
}

function runStep({ run: command, cwd }: Step): string {
  return run(withCleanUp(cwd === '.' ? command : `cd ${shellWords(posix.join(WORKDIR, cwd))} && ${grouped(command)}`));
}

/** Steps keep their download caches in /tmp, so that no layer ships them. */
function withCleanUp(command: string): string {
  return `${grouped(command)} && find /tmp -mindepth 1 -delete`;
}

/** A command with its own control flow or comment must not reach into what is put around it. */
function grouped(command: string): string {
  return /[;#\n]|&$/.test(command.trimEnd()) ? `bash -o pipefail -c ${shellWords(command)}` : command;
}

/** The JSON form keeps a line break, or anything else that a Dockerfile would interpret, inside the command. */
function run(command: string): string {
  const isPlain = /^[\w(./][ -~]*$/.test(command) && !/<<|\\\s*$/.test(command);
  return `RUN ${isPlain ? command : JSON.stringify(['/bin/bash', '-o', 'pipefail', '-c', command])}`;
}

function pathInstruction(folders: readonly string[]): string {
  return `ENV PATH="${folders.map(escaped).join(':')}:$PATH"`;
}

/** An ENV value has no way to hold a line break. */
function escaped(value: string): string {
  return value.replace(/[\\"$]/g, '\\$&').replace(/[\r\n]/g, ' ');
}
