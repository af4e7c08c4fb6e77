// The steps that build the project before its tests.
import { posix } from 'node:path';
import type { Step } from '../../core/image/recipe.ts';
import type { Project } from '../ecosystem.ts';
import { readSetUp } from '../shared/ci/set-up.ts';
import { step } from '../shared/plan.ts';
import type { Repair } from './diagnose.ts';
import { needFor, stepsFor } from './test-plan/build-steps.ts';
import type { TestPlan } from './test-plan/index.ts';
import { optionalBuildSteps } from './test-plan/optional-build.ts';
import { readPackages, type Packages } from './test-plan/packages.ts';
import { expandScript, type Command } from './test-plan/scripts.ts';

/** What `npm install` runs of a package's own scripts, in order. Each brings its `pre` and `post` scripts. */
const LIFECYCLE = ['install', 'prepublish', 'prepare'];
const NOT_A_BUILD =
  /husky|git-?hooks|lefthook|patch-package|opencollective|only-allow|in-publish|bower|typings|bootstrap|\binstall\b/;

const isSame = (a: Step) => (b: Step) => a.run === b.run && a.cwd === b.cwd;

/** `unneeded` are the members whose dependencies are not installed. */
export async function planBuild(
  project: Project,
  plan: TestPlan,
  unneeded: string[],
  repairs: readonly Repair[],
): Promise<Step[]> {
  const folders = [...new Set(plan.tests.map(({ cwd }) => cwd))];
  const addOns = folders.filter((folder) => hasAddOn(project, folder)).map((folder) => step(BUILD_ADD_ON, folder));
  // The two are alternatives, as a step of one that fails would take the other with it.
  const repair = repairs.findLast((name) => name === 'build-first' || name === 'build-as-ci');
  if (!repair) return [...addOns, ...plan.build];

  const packages = await readPackages(project.base);
  const own = repair === 'build-first' ? forNeededMembers(packages, plan, folders, unneeded) : [];
  const onInstall =
    own.length > 0 ? [] : [...new Set(['.', ...folders])].flatMap((folder) => lifecycleSteps(packages, folder));
  const inCi = repair === 'build-as-ci' ? (await readSetUp(project.base)).scripts.map((script) => script.step) : [];
  return [...addOns, ...onInstall, ...inCi, ...plan.build, ...own].filter(
    (each, i, all) => all.findIndex(isSame(each)) === i,
  );
}

/** npm puts its own node-gyp on PATH only for scripts. Make then rebuilds only what a patch has changed. */
const BUILD_ADD_ON =
  'node "$npm_config_nodedir/lib/node_modules/npm/node_modules/node-gyp/bin/node-gyp.js" configure build';

export function hasAddOn({ base }: Project, folder: string): boolean {
  return base.paths.includes(posix.join(folder, 'binding.gyp'));
}

/** The root's build would take in every member, so those that are needed are built by their own scripts. */
function forNeededMembers(packages: Packages, plan: TestPlan, folders: string[], unneeded: string[]): Step[] {
  const members = new Map([...packages].filter(([folder]) => folder !== '.' && !unneeded.includes(folder)));
  const steps = unneeded.length > 0 ? optionalBuildSteps(members, folders) : [];
  if (steps.length === 0) return plan.optionalBuild;
  const whole = optionalBuildSteps(packages, folders);
  return [...steps, ...plan.optionalBuild.filter((each) => !whole.some(isSame(each)))];
}

function lifecycleSteps(packages: Packages, folder: string): Step[] {
  const isWanted = (command: Command) =>
    needFor(command) !== 'unneeded' &&
    !NOT_A_BUILD.test(command.text) &&
    !command.via.some(({ name }) => name === 'test');
  const scripts = packages.get(folder)?.scripts;
  const names = LIFECYCLE.map((name) => (name === 'install' && !scripts?.has(name) ? 'postinstall' : name));
  return names
    .filter((name) => scripts?.has(name))
    .flatMap((name) => stepsFor(expandScript(packages, folder, name), isWanted));
}
