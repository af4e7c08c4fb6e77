// What goes into each image. dockerfile.ts writes it for others to build, and build-script.ts for Taskmill.
import { posix } from 'node:path';
import { sha256 } from '../util/hash.ts';
import { shellWords } from '../util/shell.ts';
import {
  PRIVATE_NODE_PREFIX,
  RESOLVER_PREFIX,
  TOOLCHAIN_PREFIX,
  WORKDIR,
  type Recipe,
  type Service,
  type Step,
} from './recipe.ts';
import { replaceCommand } from './replace-copies.ts';
import { installationOf } from './services/index.ts';

export const LAYER_NAMES = [
  'root',
  'package-index',
  'toolchain',
  'dependencies',
  'compiled',
  'services',
  'task',
] as const;
export type LayerName = (typeof LAYER_NAMES)[number];

export type Instruction =
  | { kind: 'run'; command: string }
  | { kind: 'env'; variables: [name: string, value: string][] }
  /** Puts folders first on PATH. */
  | { kind: 'path'; folders: string[] }
  | { kind: 'workdir' }
  /** Copies micromamba from the base image, as a toolchain's own image lacks it. */
  | { kind: 'micromamba' }
  /** From a folder of the build context to one in the repository. */
  | { kind: 'copy'; from: string; to: string };

/** Each part is an image of its own, so that recipes which differ only in a later one share it. */
export interface Stage {
  name: LayerName;
  parts: Instruction[][];
  isOffline?: boolean;
}

export interface Layer {
  name: LayerName;
  /** Made from everything that goes into the layer, so a changed recipe never finds an old image. */
  tag: string;
  parent: string;
  instructions: Instruction[];
  /** It runs no step of a recipe, and so needs no network. */
  isOffline?: boolean;
}

export const OFFICIAL_IMAGE = 'mambaorg/micromamba:2-debian12-slim';
/** Where an image that did not come with micromamba has it. */
export const MICROMAMBA = '/usr/local/bin/micromamba';

/** The folders of the build context that the dependency and task layers copy. */
export const MANIFESTS_FOLDER = 'manifests';
export const SOURCE_FOLDER = 'source.git';
/** In `SOURCE_FOLDER`, the lockfiles that the task layer's first build wrote. */
export const LOCKFILES_FOLDER = 'lockfiles';

/** On every layer, so that `prune` can tell ours from an image that only has a name like ours. */
export const IMAGE_LABEL = 'taskmill.image';

const COPY_MANIFESTS: Instruction = { kind: 'copy', from: MANIFESTS_FOLDER, to: '.' };

const ROOT_PACKAGES = ['build-essential', 'ca-certificates', 'curl', 'git', 'patch', 'procps', 'python3', 'tzdata'];

/** Agents run commands in login shells, in which Debian's profile would drop the toolchain from PATH. */
export const KEEP_PATH = String.raw`(test ! -f /etc/profile || sed -i 's/^\(\s*\)PATH=.*/\1:/' /etc/profile)`;

const ROOT: Stage = {
  name: 'root',
  parts: [
    [
      env({ LANG: 'C.UTF-8', DEBIAN_FRONTEND: 'noninteractive' }),
      run(aptInstall(ROOT_PACKAGES)),
      run(condaCreate(PRIVATE_NODE_PREFIX, 'nodejs=22')),
    ],
  ],
};

export function stagesOf(recipe: Recipe, baseCommit: string): Stage[] {
  const { compile = [] } = recipe.dependencies;
  const { replacedCopies = [], services = [] } = recipe;
  const compiled: Stage = { name: 'compiled', parts: [[COPY_MANIFESTS, ...compile.map(runStep)]] };
  return [
    recipe.toolchain.image ? { ...ROOT, parts: [[{ kind: 'micromamba' }], ...ROOT.parts] } : ROOT,
    { name: 'toolchain', parts: toolchainParts(recipe) },
    { name: 'dependencies', parts: dependencyParts(recipe) },
    ...(compile.length > 0 ? [compiled] : []),
    // This late, adding a service installs and compiles no dependency again.
    ...(services.length > 0 ? [{ name: 'services', parts: services.map(serviceInstructions) } as const] : []),
    {
      name: 'task',
      parts: [taskInstructions(recipe, baseCommit), replacedCopies.map(replaceCommand).map(run)],
      isOffline: recipe.prepare.length + recipe.build.length + replacedCopies.length === 0,
    },
  ];
}

export function startingImage({ toolchain }: Recipe, baseImage: string): string {
  return toolchain.image ?? baseImage;
}

/** The images of a task, each built on the one before. */
export function layersOf(recipe: Recipe, baseCommit: string, baseImage: string): Layer[] {
  const manifests = recipe.dependencies.files.map(({ path, sha256: hash }) => [path, hash]);
  return stacked(startingImage(recipe, baseImage), stagesOf(recipe, baseCommit), manifests);
}

export function rootLayers(baseImage: string): Layer[] {
  return stacked(baseImage, [ROOT]);
}

/** The root, and on it an image that knows which Debian package holds each file. */
export function packageIndexLayers(baseImage: string): Layer[] {
  const index = run('apt-get update && apt-get install -y --no-install-recommends apt-file && apt-file update');
  return stacked(baseImage, [ROOT, { name: 'package-index', parts: [[index]] }]);
}

/** One more layer on a task's image. */
export function layerOn(image: string, command: string, variables: Record<string, string>): Layer {
  return stacked(image, [{ name: 'task', parts: [[run(withCleanUp(command)), env(variables)]] }])[0] as Layer;
}

export function dependencyLayerOf(layers: readonly Layer[]): string {
  return layers.findLast(({ name }) => name === 'dependencies')?.tag ?? '';
}

export function copyIn({ instructions }: Pick<Layer, 'instructions'>) {
  return instructions.find((instruction) => instruction.kind === 'copy');
}

function stacked(baseImage: string, stages: Stage[], manifests: string[][] = []): Layer[] {
  const layers: Layer[] = [];
  for (const { name, parts, isOffline } of stages) {
    for (const instructions of parts.filter((part) => part.length > 0)) {
      const parent = layers.at(-1)?.tag ?? baseImage;
      const copied = copyIn({ instructions })?.from === MANIFESTS_FOLDER ? manifests : [];
      const key = sha256(JSON.stringify([parent, instructions, copied]));
      layers.push({ name, parent, instructions, isOffline, tag: `taskmill/${name}:${key.slice(0, 20)}` });
    }
  }
  return layers;
}

function toolchainParts({ toolchain }: Recipe): Instruction[][] {
  const { name, version, fromDebian, image, tools = [], resolver, unused = [], sharesLibraries } = toolchain;
  function fromConda(prefix: string, ...specs: string[]): Instruction {
    const trim = unused.length > 0 ? ` && cd ${prefix} && rm -rf ${unused.join(' ')}` : '';
    return run(condaCreate(prefix, ...specs) + trim + (sharesLibraries ? ` && ${linkLibraries(prefix)}` : ''));
  }
  const install = fromDebian
    ? run(aptInstall([fromDebian === true ? `${name}-${version}` : fromDebian, ...tools]))
    : fromConda(TOOLCHAIN_PREFIX, `${name}=${version}`, ...tools);
  return [
    resolver ? [fromConda(RESOLVER_PREFIX, resolver)] : [],
    image ? [] : [install, path([`${TOOLCHAIN_PREFIX}/bin`])],
    toolchain.setup.map(({ run: command }) => run(withCleanUp(command))),
  ];
}

function linkLibraries(prefix: string): string {
  const same = `${PRIVATE_NODE_PREFIX}/{}`;
  return `cd ${prefix} && find lib -maxdepth 1 -type f -name '*.so*' -exec cmp -s {} ${same} ';' -exec ln -sf ${same} {} ';'`;
}

function dependencyParts({ systemPackages, env: variables, dependencies }: Recipe): Instruction[][] {
  const sorted = Object.entries(variables).sort(([a], [b]) => (a < b ? -1 : 1));
  return [
    systemPackages.length > 0 ? [run(aptInstall(systemPackages))] : [],
    [
      ...(sorted.length > 0 ? [env(Object.fromEntries(sorted))] : []),
      { kind: 'workdir' },
      ...(dependencies.files.length > 0 ? [COPY_MANIFESTS] : []),
      ...dependencies.install.map(runStep),
    ],
  ];
}

function serviceInstructions(service: Service): Instruction[] {
  const { packages, prefix, initialise } = installationOf(service);
  const install = 'debian' in packages ? aptInstall(packages.debian) : condaCreate(prefix, ...packages.conda);
  return [run(install), run(withCleanUp(initialise))];
}

function taskInstructions(recipe: Recipe, baseCommit: string): Instruction[] {
  const { path: folders, submodules = [], missingFiles = [], prepare, build, link } = recipe;
  const checkOut = `git reset --quiet --hard ${shellWords(baseCommit)}`;
  // `git clean` must leave what was installed or built, and the grader must tell it from what an agent adds.
  const asPatterns = String.raw`sed -z 's|[][*?\ ]|\\&|g; s|^|/|' | tr '\0' '\n'`;
  const listOutputs = `git ls-files -z --others --directory | ${asPatterns} >> .git/info/exclude`;
  const addLink = link === undefined ? [] : [`(test -e /${link} || ln -s ${WORKDIR} /${link})`];
  // Each layer gives files new inodes. Without a refresh git would write them all again, and all would be rebuilt.
  const refresh = 'git update-index -q --refresh';
  const stored = `.git/${LOCKFILES_FOLDER}`;
  const restore = recipe.lockfiles?.some(({ layer }) => layer === 'task')
    ? [{ run: `(test ! -d ${stored} || (cp -r ${stored}/. . && rm -r ${stored}))`, cwd: '.' }]
    : [];
  const steps = [...submodules.map(submoduleStep), ...restore, ...prepare, ...build];
  return [
    ...(folders.length > 0 ? [path(folders)] : []),
    { kind: 'copy', from: SOURCE_FOLDER, to: '.git' },
    ...(missingFiles.length > 0 ? [run(leaveOutCommand(missingFiles))] : []),
    ...(steps.length > 0 ? [run(checkOut), ...steps.map(runStep)] : []),
    run([...(steps.length > 0 ? [refresh] : []), checkOut, listOutputs, ...addLink, KEEP_PATH].join(' && ')),
  ];
}

/** Replaces the commit's tree by one without these files. The commit keeps its id, and git finds nothing amiss. */
export function leaveOutCommand(paths: readonly string[]): string {
  const remove = shellWords('git', 'update-index', '--force-remove', '--', ...paths);
  return `git read-tree HEAD && ${remove} && git replace 'HEAD^{tree}' "$(git write-tree)"`;
}

function submoduleStep({ path: folder, commit }: NonNullable<Recipe['submodules']>[number]): Step {
  const write = `git checkout-index --all --force ${shellWords(`--prefix=${folder}/`)}`;
  return { run: `export GIT_INDEX_FILE=/tmp/index && git read-tree ${commit} && ${write}`, cwd: '.' };
}

export function aptInstall(packages: readonly string[]): string {
  const install = `apt-get install -y --no-install-recommends ${shellWords(...packages.toSorted())}`;
  return `apt-get update && ${install} && rm -rf /var/lib/apt/lists/*`;
}

export function condaCreate(prefix: string, ...specs: string[]): string {
  return micromamba('create', prefix, specs);
}

/** Adds packages to the toolchain, and changes none that it has. */
export function condaInstall(...specs: string[]): string {
  return micromamba('install --freeze-installed', TOOLCHAIN_PREFIX, specs);
}

function micromamba(action: string, prefix: string, specs: string[]): string {
  const call = `micromamba ${action} -y -q -p ${prefix} --override-channels -c conda-forge ${shellWords(...specs)}`;
  return withCleanUp(`MAMBA_ROOT_PREFIX=/tmp/mamba ${call}`);
}

function runStep({ run: command, cwd }: Step): Instruction {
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

function run(command: string): Instruction {
  return { kind: 'run', command };
}

function env(variables: Record<string, string>): Instruction {
  return { kind: 'env', variables: Object.entries(variables).map(([name, value]) => [name, onOneLine(value)]) };
}

function path(folders: readonly string[]): Instruction {
  return { kind: 'path', folders: folders.map(onOneLine) };
}

/** A Dockerfile's ENV has no way to hold a line break. */
function onOneLine(value: string): string {
  return value.replace(/[\r\n]/g, ' ');
}
