import type { TestCommand } from '../../../core/image/recipe.ts';
import { defaultCall, importedCall, karmaCall, touchesPageScripts } from './default-call.ts';
import { forcedOn, withFallbacks } from './fallbacks.ts';
import type { TestPlan } from './index.ts';
import { reaches } from './overlap.ts';
import type { Project } from './packages.ts';
import { runnerCall } from './runner-call.ts';
import { type PackagePlan, planOfCall, planScript } from './script-plan.ts';
import type { Command } from './scripts.ts';
import { withTypeTests } from './type-plan.ts';

const END_TO_END = /(^|[/:._-])(e2e|end-to-end|browsers?|cypress|playwright|puppeteer|sauce)([/:._-]|$)/;
const BROWSER = /(^|[/:._-])(browsers?|karma|client|dom|web|chrome|firefox|phantom(js)?|headless)([/:._-]|$)/;
const UNIT_SCRIPT = /^(tests?[:_-]?unit|unit([:_-]?tests?)?|tests?[:_-]node)$/i;
const TEST_SCRIPT =
  /(^|[:_-])(tests?|specs?|jest|mocha|vitest|ava|tape?|jasmine|karma|integration|cover(age)?)($|[:_-])/;
const SIDE_SCRIPT = /watch|debug|update|bench|perf|types?$|dts|lint|^(pre|post)/;
const DELEGATION = /\b(lerna|turbo|nx|wsrun|workspaces?|recursive|filter|rush|lage|moon)\b| -(r|ws|F)\b/;

function touchesEndToEnd({ testFiles }: Project): boolean {
  return testFiles.length > 0 && testFiles.every((file) => END_TO_END.test(file));
}

export function reachesTouched({ tests }: TestPlan, { testFiles }: Project): boolean {
  return testFiles.some((file) => tests.some((test) => !test.fallbackFor && reaches(test, file)));
}

/** The scripts that might run the touched tests, likeliest first. */
function rankScripts(project: Project, names: string[]): string[] {
  const unit = names.filter((name) => UNIT_SCRIPT.test(name));
  const others = names.filter((name) => TEST_SCRIPT.test(name) && !SIDE_SCRIPT.test(name));
  const endToEnd = names.filter((name) => END_TO_END.test(name) && !SIDE_SCRIPT.test(name));
  const wantsEndToEnd = touchesEndToEnd(project);
  const avoidsBareTest = endToEnd.length > 0 || project.paths.some((path) => /(^|\/)e2e\//.test(path));
  const ranked = [
    ...(wantsEndToEnd ? endToEnd : avoidsBareTest ? unit : []),
    ...names.filter((name) => name === 'test'),
    ...unit,
    ...others.filter((name) => !endToEnd.includes(name)),
  ];
  return [...new Set(ranked)];
}

/** Whether the `test` script hands the work to the packages of a workspace. */
function delegates(project: Project, folder: string): boolean {
  return DELEGATION.test(project.packages.get(folder)?.scripts.get('test') ?? '');
}

function nodePlans(project: Project, folder: string, ranked: string[]): PackagePlan[] {
  function callOf(command: Command): TestCommand | undefined {
    const call = runnerCall(command, project);
    return call?.runner === 'karma' ? undefined : call;
  }
  const isIgnored = ({ via }: Command) => !touchesEndToEnd(project) && via.some(({ name }) => END_TO_END.test(name));
  const plans = new Map(ranked.map((name) => [name, planScript(project, folder, name, { callOf, isIgnored })]));
  // The other scripts of such a root test only the root's own files.
  const isExplicit = plans.get('test') !== undefined || !delegates(project, folder);
  return [...plans.values()].flatMap((plan) => (plan ? { ...plan, isExplicit } : []));
}

/** One plan for each script that starts Karma. Its further calls are the same tests in other browsers. */
function karmaPlans(project: Project, folder: string, names: string[]): PackagePlan[] {
  function callOf(command: Command): TestCommand | undefined {
    const call = runnerCall(command, project);
    return call?.runner === 'karma' ? call : undefined;
  }
  const plans = names.flatMap((name) => planScript(project, folder, name, { callOf }) ?? []);
  return plans.map((plan) => ({ ...plan, tests: plan.tests.slice(0, 1) }));
}

function planRuntimeTests(project: Project, folder: string): PackagePlan | undefined {
  const names = [...(project.packages.get(folder)?.scripts.keys() ?? [])];
  const ranked = rankScripts(project, names);
  const plans = nodePlans(project, folder, ranked);
  const reporting = plans.filter((plan) => plan.tests.some((test) => test.runner !== 'exit-status'));
  const browserScripts = names.filter((name) => BROWSER.test(name) && !SIDE_SCRIPT.test(name));
  const inBrowser = karmaPlans(project, folder, [...new Set([...ranked, ...browserScripts])]);

  const found = defaultCall(project, folder);
  const plain = found && planOfCall(found.test, found.source, found.isConfigured && !delegates(project, folder));
  const reaching = reporting.find((plan) => reachesTouched(plan, project));
  const main = reaching ?? inBrowser[0] ?? reporting[0] ?? plain ?? plans[0];
  if (!main) return undefined;

  // Chromium is slow to install, so Karma stands by only where the touched tests look like its own.
  const mayBeKarmas = !reaching || touchesPageScripts(project) || project.testFiles.some((file) => BROWSER.test(file));
  const asPlans = (call: typeof found) => (call ? [planOfCall(call.test, call.source)] : []);
  const karma = inBrowser.length > 0 ? inBrowser : asPlans(karmaCall(project, folder));
  const inNode = reaching ?? reporting[0] ?? plain;
  return withFallbacks(main, project, [
    ...reporting,
    ...(mayBeKarmas ? karma : []),
    ...asPlans(importedCall(project, folder)).filter(({ tests }) => tests[0]?.runner !== inNode?.tests[0]?.runner),
    ...(inNode ? forcedOn(inNode, project) : []),
  ]);
}

/** How the package in a folder runs its tests, if it can. */
export function planPackage(project: Project, folder: string): PackagePlan | undefined {
  return withTypeTests(planRuntimeTests(project, folder), project, folder);
}
