// Reads the Linux jobs of every CI file into the commands that they run.
import type { Tree } from '../../../core/util/tree.ts';
import { readWorkflow } from './actions.ts';
import { readAzure } from './azure.ts';
import { commandsOfJob } from './called.ts';
import { readCircle } from './circle.ts';
import type { CiCommand } from './commands.ts';
import { readCompose, readDevContainer, readDockerfile } from './containers.ts';
import { findDefinitions, loaderOf, type Definition } from './definitions.ts';
import type { Draft, Load } from './draft.ts';
import { readGitLab } from './gitlab.ts';
import { readTravis } from './travis.ts';

export { commandsOf, type CiCommand } from './commands.ts';

export interface CiJob extends Definition, Pick<Draft, 'name' | 'env' | 'sidecars'> {
  commands: CiCommand[];
}

/** Jobs that run the tests under some other tool, or for some other machine. */
export const SPECIAL =
  /(?<![a-z])([amt]san|loom|miri|arm(64|v\d\w*|hf)?|cross(?!-env))(?![a-z])|(?<![\d.])32(?!\d)|ubsan|sanitiz|valgrind|nightly|fuzz|bench|qemu|wasm|android|mingw|minimal|integration|e2e/i;
const UNUSUAL_CELL =
  /lint|flake8|mypy|\bdocs?\b|format|style|pypy|experimental|beta|-dev\b|aarch64|ppc64|s390|i[36]86|\bx86\b/i;
const DATABASE = /postgres|\bpg|mysql|mariadb|mongo|oracle|mssql|redis/i;

const READERS: Record<Definition['kind'], (source: string, load: Load, tree: Tree) => Promise<Draft[]>> = {
  actions: (source, load) => readWorkflow(source, load),
  circle: readCircle,
  travis: readTravis,
  gitlab: readGitLab,
  azure: readAzure,
  dockerfile: async (source, _load, tree) => [await readDockerfile(source, tree)],
  compose: async (source, load) => [await readCompose(source, load)],
  devcontainer: async (source, _load, tree) => [await readDevContainer(source, tree)],
};

interface CiFile extends Definition {
  /** Undefined unless it is YAML. */
  document: unknown;
  drafts: Draft[];
}

/** Every trial of a search asks for them several times. */
const filesByTree = new WeakMap<Tree, Promise<CiFile[]>>();

export function readCiFiles(tree: Tree): Promise<CiFile[]> {
  const files = filesByTree.get(tree) ?? readAll(tree);
  filesByTree.set(tree, files);
  return files;
}

async function readAll(tree: Tree): Promise<CiFile[]> {
  const load = loaderOf(tree);
  const files: CiFile[] = [];
  for (const { source, kind } of findDefinitions(tree)) {
    const document = /\.ya?ml$/.test(source) ? await load(source) : undefined;
    files.push({ source, kind, document, drafts: await READERS[kind](source, load, tree) });
  }
  // A reusable workflow is best read through its caller, which gives it its inputs.
  const text = JSON.stringify(files.map(({ document }) => document));
  const isCalled = ({ source }: CiFile) => Number(text.includes(`"uses":"./${source}"`));
  return files.sort((a, b) => isCalled(a) - isCalled(b));
}

/** Each job in its most ordinary cell, which needs no database. With `wanted`, a cell that names it comes first. */
export async function readJobs(tree: Tree, wanted?: RegExp): Promise<CiJob[]> {
  const penalty = ({ cell }: Draft) =>
    (wanted && !wanted.test(cell) ? 4 : 0) +
    (SPECIAL.test(cell) || UNUSUAL_CELL.test(cell) ? 2 : 0) +
    (!wanted?.test(cell) && DATABASE.test(cell) ? 1 : 0);
  const jobs: CiJob[] = [];
  for (const { source, kind, drafts } of await readCiFiles(tree)) {
    const best = new Map<string, Draft>();
    for (const draft of drafts) {
      const other = best.get(draft.name);
      if (!other || penalty(draft) < penalty(other)) best.set(draft.name, draft);
    }
    for (const { name, env, sidecars, scripts } of best.values()) {
      jobs.push({ source, kind, name, env, sidecars, commands: await commandsOfJob(tree, scripts) });
    }
  }
  return jobs;
}

/** For people to read. */
export function describeJob({ name, source }: CiJob): string {
  return `the job ${name} in ${source}`;
}
