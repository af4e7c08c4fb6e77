import { posix } from 'node:path';
import type { TestCommand } from '../../../core/image/recipe.ts';
import { type Need, needFor, stepsFor } from './build-steps.ts';
import { defaultCall } from './default-call.ts';
import type { TestPlan } from './index.ts';
import { reaches, variantsOf, withoutRepeats } from './overlap.ts';
import type { Project } from './packages.ts';
import { runnerCall } from './runner-call.ts';
import { type Command, expandScript } from './scripts.ts';

interface PackagePlan extends TestPlan {
  /** A script calls the runner, or the package configures it. */
  isExplicit: boolean;
}

const END_TO_END = /(^|[/:._-])(e2e|end-to-end|browsers?|cypress|playwright|puppeteer|sauce)([/:._-]|$)/;
const UNIT_SCRIPT = /^(tests?[:_-]?unit|unit([:_-]?tests?)?|tests?[:_-]node)$/i;
const TEST_SCRIPT = /(^|[:_-])(tests?|specs?|jest|mocha|vitest|ava|tape?|cover(age)?)($|[:_-])/;
const SIDE_SCRIPT = /watch|debug|update|bench|perf|types?$|dts|lint|^(pre|post)/;

function touchesEndToEnd({ testFiles }: Project): boolean {
  return testFiles.length > 0 && testFiles.every((file) => END_TO_END.test(file));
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

function evidenceFor(tests: TestCommand[], source: string): TestPlan['evidence'] {
  return tests.map(({ label, argv, targets }) => ({
    choice: 'test command',
    value: [...(label ? [label] : []), ...argv, ...targets].join(' '),
    source,
  }));
}

function planScript(project: Project, folder: string, name: string): PackagePlan | undefined {
  const commands = expandScript(project.packages, folder, name);
  const isEndToEnd = (command: Command) => command.via.some((script) => END_TO_END.test(script.name));
  const relevant = commands.filter((command) => touchesEndToEnd(project) || !isEndToEnd(command));
  const calls = new Map(relevant.map((command) => [command, runnerCall(command, project)]));

  const found = [...calls.values()].filter((call) => call !== undefined);
  const reporting = found.filter((call) => call.runner !== 'exit-status');
  const distinct = withoutRepeats(reporting.length > 0 ? reporting : found);
  if (distinct.length === 0) return undefined;
  const tests = [...distinct, ...variantsOf(reporting, distinct, project.testFiles)];

  const last = relevant.findLastIndex((command) => distinct.some((test) => test === calls.get(command)));
  const before = relevant.slice(0, last).filter((command) => !calls.get(command));
  const steps = (need: Need) => stepsFor(commands, (command) => before.includes(command) && needFor(command) === need);
  const build = steps('needed');
  const source = `${posix.join(folder, 'package.json')} scripts.${name}`;
  const evidence = [
    ...evidenceFor(tests, source),
    ...build.map(({ run }) => ({ choice: 'build', value: run, source })),
  ];
  return { tests, build, optionalBuild: steps('perhaps'), evidence, isExplicit: true };
}

function planDefault(project: Project, folder: string): PackagePlan | undefined {
  const found = defaultCall(project, folder);
  if (!found) return undefined;
  const tests = [found.test];
  const testScript = project.packages.get(folder)?.scripts.get('test') ?? '';
  const delegates = /\b(lerna|turbo|nx|wsrun|workspaces?|recursive|filter)\b| -(r|ws)\b/.test(testScript);
  const isExplicit = found.isConfigured && !delegates;
  return { tests, build: [], optionalBuild: [], evidence: evidenceFor(tests, found.source), isExplicit };
}

/** How the package in a folder runs its tests, if it can. */
export function planPackage(project: Project, folder: string): PackagePlan | undefined {
  const names = [...(project.packages.get(folder)?.scripts.keys() ?? [])];
  const plans = rankScripts(project, names).flatMap((name) => planScript(project, folder, name) ?? []);
  const reporting = plans.filter((plan) => plan.tests.some((test) => test.runner !== 'exit-status'));
  const reachesTouched = (plan: TestPlan) =>
    project.testFiles.some((file) => plan.tests.some((test) => reaches(test, file)));
  return reporting.find(reachesTouched) ?? reporting[0] ?? planDefault(project, folder) ?? plans[0];
}
