import { posix } from 'node:path';
import { WORKDIR, type Recipe, type Step } from '../../core/image/recipe.ts';
import { sha256 } from '../../core/util/hash.ts';
import type { Given, NoPlan, Plan, Project } from '../ecosystem.ts';
import { planInstallation, type Installation } from './dependencies.ts';
import type { Repair } from './diagnose.ts';
import { installCommand, installEnv, setUpManagers } from './install-command.ts';
import { readManifest } from './manifest.ts';
import { chooseNode, nearestLine, type NodeChoice } from './node-version.ts';
import { lockfileName } from './package-manager.ts';
import { deriveTestPlan, type TestPlan } from './test-plan/index.ts';
import { toolsFor } from './test-plan/tools.ts';
import { workspacesFor, type Workspace } from './workspace.ts';

const NODE_SHIFTS: Partial<Record<Repair, number>> = { 'newer-node': 2, 'much-newer-node': 6, 'older-node': -2 };

export async function derive(project: Project, repairs: readonly Repair[], given: Given): Promise<Plan | NoPlan> {
  const plan = await planTests(project, repairs.includes('touched-packages'), given.tests);
  const workspaces = await workspacesFor(project.base, plan?.tests.map(({ cwd }) => cwd) ?? []);
  const innermost = workspaces.at(-1);
  if (!plan || !innermost) return whyNoPlan(project);

  const installations = await Promise.all(workspaces.map((each) => planInstallation(project, each, repairs)));
  const managers = installations.map(({ manager }) => manager);
  const node = given.toolchainVersion
    ? { major: parseInt(given.toolchainVersion), source: 'config file' }
    : await planNode(project, innermost, installations, repairs);
  const version = given.toolchainVersion ?? String(node.major);
  const files = [...new Map(installations.flatMap((each) => each.files).map((file) => [file.path, file])).values()];
  files.sort((a, b) => (a.path < b.path ? -1 : 1));

  // Only npm resolves as of a date.
  const lockfiles = installations.flatMap(({ manager: { name }, workspace, options }) =>
    name === 'npm' || options.frozen
      ? []
      : [{ layer: 'dependencies' as const, path: posix.join(workspace.root, lockfileName(name)) }],
  );

  const { systemPackages, tools, env } = toolsFor(plan.tests);
  const recipe: Recipe = {
    ecosystem: 'javascript',
    toolchain: {
      name: 'nodejs',
      version,
      ...(tools.length > 0 && { tools }),
      setup: setUpManagers(managers, node.major),
    },
    systemPackages,
    env: { ...installEnv(managers), ...env },
    dependencies: {
      resolution: installations.find(({ resolution }) => resolution !== 'lockfile')?.resolution ?? 'lockfile',
      files: files.map(({ path, content }) => ({ path, sha256: sha256(content) })),
      install: installations.map(({ workspace, manager, options }) => ({
        run: installCommand(manager, { ...options, node: node.major }),
        cwd: workspace.root,
      })),
    },
    ...(lockfiles.length > 0 && { lockfiles }),
    // The relative entry serves a build step that runs in one package of a workspace.
    path: [
      './node_modules/.bin',
      ...workspaces.map(({ root }) => posix.join(WORKDIR, root, 'node_modules/.bin')).reverse(),
    ],
    prepare: workspaces.flatMap(patchSteps),
    build: repairs.includes('build-first') ? [...plan.build, ...plan.optionalBuild] : plan.build,
    tests: plan.tests,
    ...(plan.testedPackages && { testedPackages: plan.testedPackages }),
    evidence: [
      { choice: 'Node', value: version, source: node.source },
      ...installations.flatMap(({ evidence }) => evidence),
      ...plan.evidence,
    ],
  };
  const flags = installations.some(({ added }) => added.length > 0) ? (['fix-adds-dependencies'] as const) : [];
  return { recipe, contents: files.map(({ content }) => content), flags: [...flags] };
}

async function planTests(
  { base, merged, testFiles }: Project,
  touchedOnly: boolean,
  given?: Recipe['tests'],
): Promise<TestPlan | undefined> {
  const files = [...testFiles];
  // A pull request may bring the project's first tests, and their runner with them.
  const plan =
    (await deriveTestPlan({ tree: base, testFiles: files, touchedOnly })) ??
    (await deriveTestPlan({ tree: merged, testFiles: files, touchedOnly }));
  return given ? { build: [], optionalBuild: [], ...plan, tests: given, evidence: [] } : plan;
}

async function whyNoPlan({ base }: Project): Promise<NoPlan> {
  return base.paths.includes('package.json') && !(await readManifest(base, '.'))
    ? { cause: 'invalid-manifest', detail: 'package.json is not a JSON object' }
    : { cause: 'no-test-runner', detail: 'package.json names no test command or test runner' };
}

async function planNode(
  { base, date }: Project,
  { root, rootManifest }: Workspace,
  installations: Installation[],
  repairs: readonly Repair[],
): Promise<NodeChoice> {
  const chosen = await chooseNode(base, root, rootManifest, date);
  const needed = Math.max(...installations.map(({ manager }) => manager.needsNode));
  const choice =
    chosen.major >= needed ? chosen : { major: needed, source: 'the oldest that the package manager needs' };
  const repair = repairs.findLast((name) => name in NODE_SHIFTS);
  if (!repair) return choice;
  const major = nearestLine(Math.max(needed, choice.major + (NODE_SHIFTS[repair] ?? 0)));
  return { major, source: `${repair} than ${choice.major}, from ${choice.source}` };
}

/** The project's own install scripts are left out of the dependency layer, but this one changes its dependencies. */
function patchSteps({ root, rootManifest: { scripts = {} } }: Workspace): Step[] {
  const patches = [scripts.postinstall, scripts.prepare].some((script) => script?.includes('patch-package'));
  return patches ? [{ run: 'patch-package', cwd: root }] : [];
}
