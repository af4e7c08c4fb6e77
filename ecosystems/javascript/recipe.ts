import { posix } from 'node:path';
import { WORKDIR, type Lockfile, type Recipe } from '../../core/image/recipe.ts';
import { sha256 } from '../../core/util/hash.ts';
import { unique } from '../../core/util/text.ts';
import { namedBy, type Given, type NoPlan, type Plan, type Project } from '../ecosystem.ts';
import { addOnTools } from './add-ons.ts';
import { hasAddOn, planBuild } from './build.ts';
import { readCi } from './ci.ts';
import { planInstallation, type Installation } from './dependencies.ts';
import type { Repair } from './diagnose.ts';
import { LOCKFILE_NAMES } from './install/lockfiles/index.ts';
import { installStep, LINK_DUPLICATES, programFiles, SUBSTITUTES, UNSTAGE } from './install-program.ts';
import { installEnv, setUpManagers } from './manager-set-up.ts';
import { readManifest } from './manifest.ts';
import { unneededMembers } from './needed-members.ts';
import { chooseNode, nearestLine, nodeLines, type NodeChoice } from './node-version.ts';
import { callsBun } from './npm-manifests.ts';
import { prepareSteps } from './prepare.ts';
import { deriveTestPlan, type TestPlan } from './test-plan/index.ts';
import { toolsFor } from './test-plan/tools.ts';
import { withoutTypeStripping } from './type-stripping.ts';
import { findUndeclared } from './undeclared.ts';
import { workspacesFor, type Workspace } from './workspace.ts';

const NODE_SHIFTS: Partial<Record<Repair, number>> = { 'newer-node': 2, 'much-newer-node': 6, 'older-node': -2 };
/** If more packages than this each run their own tests, only the touched ones do. */
const MAX_TESTED_PACKAGES = 20;
const MANUALS = ['changelogs', 'docs', 'html', 'man'].map((folder) => `lib/node_modules/npm/${folder}`);

export async function derive(project: Project, repairs: readonly Repair[], given: Given): Promise<Plan | NoPlan> {
  let plan = await planTests(project, repairs.includes('touched-packages'), given.tests);
  if ((plan?.testedPackages?.length ?? 0) > MAX_TESTED_PACKAGES) plan = await planTests(project, true, given.tests);
  if (!plan) return whyNoPlan(project);
  const workspaces = await workspacesFor(
    project.base,
    plan.tests.map(({ cwd }) => cwd),
  );
  const innermost = workspaces.at(-1);
  const forTests = toolsFor(plan.tests);
  // A runtime such as Deno needs no package.json.
  if (!innermost && forTests.tools.length === 0) return whyNoPlan(project);

  const ci = await readCi(project.base);
  const undeclared = await findUndeclared(project, workspaces, ci, repairs);
  const installsAll = repairs.includes('whole-workspace');
  const unneeded = workspaces.map((workspace) => (installsAll ? [] : unneededMembers(workspace, plan, project)));
  const installations = await Promise.all(
    workspaces.map((workspace, i) => {
      const needs = { undeclared: workspace === innermost ? undeclared.ranges : {}, unneeded: unneeded[i] ?? [] };
      return planInstallation(project, workspace, needs, repairs);
    }),
  );
  const managers = installations.map(({ manager }) => manager);
  const node = given.toolchainVersion
    ? { major: parseInt(given.toolchainVersion), source: 'config file' }
    : await planNode(project, innermost, installations, repairs);
  const version = given.toolchainVersion ?? String(node.major);
  const forAddOns = addOnTools(
    node.major,
    namedBy(repairs, 'compile'),
    plan.tests.some(({ cwd }) => hasAddOn(project, cwd)),
  );
  const tools = unique([...forTests.tools, ...forAddOns.tools, ...(callsBun(project.base, workspaces) ? ['bun'] : [])]);
  const { files, ...layer } = await dependencyLayer(installations, node.major);

  const recipe: Recipe = {
    ecosystem: 'javascript',
    toolchain: {
      name: 'nodejs',
      version,
      ...(tools.length > 0 && { tools }),
      unused: MANUALS,
      sharesLibraries: true,
      setup: setUpManagers(managers, node.major),
    },
    systemPackages: unique([...forTests.systemPackages, ...forAddOns.systemPackages, ...ci.systemPackages]),
    env: { ...installEnv(managers), ...forTests.env },
    ...layer,
    // The relative entry serves a build step that runs in one package of a workspace.
    path: [
      './node_modules/.bin',
      ...workspaces.map(({ root }) => posix.join(WORKDIR, root, 'node_modules/.bin')).reverse(),
    ],
    prepare: prepareSteps(installations, undeclared.links),
    build: await planBuild(project, plan, unneeded.flat(), repairs),
    tests: plan.tests.map((test) =>
      withoutTypeStripping({ ...test, env: { ...ci.env, ...test.env } }, project, version),
    ),
    ...(plan.testedPackages && { testedPackages: plan.testedPackages }),
    evidence: [
      { choice: 'Node', value: version, source: node.source },
      ...installations.flatMap(({ evidence }) => evidence),
      ...undeclared.evidence,
      ...ci.evidence,
      ...plan.evidence,
    ],
  };
  const flags = installations.some(({ added }) => added.length > 0) ? (['fix-adds-dependencies'] as const) : [];
  return { recipe, contents: files.map(({ content }) => content), flags: [...flags] };
}

async function dependencyLayer(installations: Installation[], node: number) {
  const steps = installations.flatMap(({ job, workspace }) =>
    job ? installStep({ ...job, node }, workspace.root) : [],
  );
  const installs = steps.length > 0;
  const staged = [...installations.flatMap((each) => each.files), ...(installs ? await programFiles() : [])];
  const files = [...new Map(staged.map((file) => [file.path, file])).values()].sort((a, b) =>
    a.path < b.path ? -1 : 1,
  );

  // The date alone would not do on a mirror that gives no times of publication.
  const written = installations.flatMap(({ job, workspace }): Lockfile[] =>
    !job || job.manager === 'npm' || job.frozen
      ? []
      : [{ layer: 'dependencies', path: posix.join(workspace.root, LOCKFILE_NAMES[job.manager]) }],
  );
  const dependencies: Recipe['dependencies'] = {
    resolution: installations.find(({ resolution }) => resolution !== 'lockfile')?.resolution ?? 'lockfile',
    files: files.map(({ path, content }) => ({ path, sha256: sha256(content) })),
    install: installs ? [...steps, UNSTAGE, LINK_DUPLICATES] : [],
  };
  return { files, dependencies, ...(installs && { lockfiles: [SUBSTITUTES, ...written] }) };
}

async function planTests(
  { base, merged, testFiles }: Project,
  touchedOnly: boolean,
  given?: Recipe['tests'],
): Promise<TestPlan | undefined> {
  const files = [...testFiles];
  // A pull request may bring the project's first tests, and their runner with them.
  const plan =
    (await deriveTestPlan({ tree: base, merged, testFiles: files, touchedOnly })) ??
    (await deriveTestPlan({ tree: merged, merged, testFiles: files, touchedOnly }));
  return given ? { build: [], optionalBuild: [], ...plan, tests: given, evidence: [] } : plan;
}

async function whyNoPlan({ base }: Project): Promise<NoPlan> {
  return base.paths.includes('package.json') && !(await readManifest(base, '.'))
    ? { cause: 'invalid-manifest', detail: 'package.json is not a JSON object' }
    : { cause: 'no-test-runner', detail: 'package.json names no test command or test runner' };
}

async function planNode(
  project: Project,
  workspace: Workspace | undefined,
  installations: Installation[],
  repairs: readonly Repair[],
): Promise<NodeChoice> {
  const lines = await nodeLines(project);
  const chosen = await chooseNode(project, lines, workspace?.root ?? '.', workspace?.rootManifest ?? {});
  const needed = Math.max(...installations.map(({ manager }) => manager.needsNode));
  const choice =
    chosen.major >= needed ? chosen : { major: needed, source: 'the oldest that the package manager needs' };
  const repair = repairs.findLast((name) => name in NODE_SHIFTS);
  if (!repair) return choice;
  const major = nearestLine(lines, Math.max(needed, choice.major + (NODE_SHIFTS[repair] ?? 0)));
  return { major, source: `${repair} than ${choice.major}, from ${choice.source}` };
}
