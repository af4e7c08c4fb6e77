// Which files a runner finds depends on its configuration, which may be a program. So other commands stand by, and the
// grader gives each the touched tests that no earlier command reported.
import { posix } from 'node:path';
import type { TestCommand } from '../../../core/image/recipe.ts';
import { isUnder } from '../../../core/util/tree.ts';
import type { TestPlan } from './index.ts';
import { reaches } from './overlap.ts';
import type { Project } from './packages.ts';
import { INTERPRETERS } from './runner-flags.ts';
import { declaresTests, importsOf, isTypeTest, runnerImportedBy } from './test-source.ts';

const MAX_FALLBACKS = 4;
const NOT_A_TEST = /(^|\/)_*(fixtures?|support|helpers?|mocks?|snapshots?|templates?)_*\//;
const END_TO_END_TOOL = /^(@playwright\/test|cypress|testcafe|@wdio\/|protractor)/;
const JAVASCRIPT = /\.[cm]?js$/;
/** A file that loads the other tests, which are then reported under its name. */
const INDEX = /(^|\/)(index|all|main|run(ner)?|tests?)\.\w+$/;
/** They take patterns that filter the files of their configuration, and compile what they run. */
const FILTERING = ['jest', 'vitest'];
const TAKING_FILES = [
  'mocha',
  'tape',
  'tap',
  'node-test',
  'jasmine',
  'lab',
  'qunit',
  'vows',
  'nodeunit',
  'borp',
  'ava',
];

/** The touched files that hold tests for some runner here. */
function touchedTests({ texts = new Map<string, string>() }: Project): string[] {
  return [...texts].flatMap(([path, text]) => {
    const holdsTests = declaresTests(text) || runnerImportedBy(text) !== undefined;
    const isForOtherTool = importsOf(text).some((name) => END_TO_END_TOOL.test(name)) || /\bcy\.\w+\(/.test(text);
    return holdsTests && !isForOtherTool && !NOT_A_TEST.test(path) && !isTypeTest(path, text) ? path : [];
  });
}

/** Whether a command surely runs a file, as a target names it or matches its name. */
function namesFile(test: TestCommand, file: string): boolean {
  const targets = test.targets.filter((target) => /\.\w+$/.test(target));
  return !FILTERING.includes(test.runner) && targets.length > 0 && reaches({ ...test, targets }, file);
}

/** Whether a plan may run the touched tests under other names: as compiled files, or through one that loads them. */
function renamesTests({ tests, build }: TestPlan, files: string[]): boolean {
  return tests.some((test) => {
    if (FILTERING.includes(test.runner)) return false;
    const top = (path: string) => posix.normalize(path).split('/')[0];
    const isBeside = (file: string) =>
      test.targets.some((target) => top(target) === top(posix.relative(test.cwd, file)));
    const mayBeCompiled = files.some((file) => !JAVASCRIPT.test(file) || (test.targets.length > 0 && !isBeside(file)));
    return (
      test.runner === 'exit-status' ||
      test.targets.some((target) => INDEX.test(target)) ||
      (build.length > 0 && mayBeCompiled)
    );
  });
}

function forced(test: TestCommand, files: string[]): TestCommand | undefined {
  if (FILTERING.includes(test.runner)) return test.targets.length > 0 ? { ...test, targets: [] } : undefined;
  const isOwnScript =
    INTERPRETERS.includes(test.argv[0] ?? '') && test.targets.length === 0 && test.runner !== 'node-test';
  const suffixes = [...test.targets, ...test.argv].map((word) => posix.extname(word));
  const missed = files
    .filter((file) => isUnder(file, test.cwd) && (JAVASCRIPT.test(file) || suffixes.includes(posix.extname(file))))
    .map((file) => posix.relative(test.cwd, file));
  const takesThem = TAKING_FILES.includes(test.runner) && !isOwnScript && missed.length > 0;
  // Its own targets stay, as they may set things up.
  return takesThem ? { ...test, targets: [...test.targets, ...missed] } : undefined;
}

/** The plan's first command, told to run the touched tests whatever its own patterns are. */
export function forcedOn(plan: TestPlan, project: Project): TestPlan[] {
  const test = plan.tests[0] && forced(plan.tests[0], touchedTests(project));
  return test ? [{ tests: [test], build: [], optionalBuild: [], evidence: [] }] : [];
}

/** Adds the commands of `others` as fallbacks, for the touched tests that they may reach. */
export function withFallbacks<Plan extends TestPlan>(main: Plan, project: Project, others: TestPlan[]): Plan {
  const touched = touchedTests(project);
  const own = main.tests.filter(({ fallbackFor }) => !fallbackFor);
  const doubtful = touched.filter((file) => !own.some((test) => namesFile(test, file)));
  if (renamesTests({ ...main, tests: own }, doubtful)) return main;

  const keyOf = ({ runner, argv, targets, cwd }: TestCommand) => JSON.stringify([runner, argv, targets, cwd]);
  const seen = new Set(main.tests.map(keyOf));
  const added = others.flatMap((plan) =>
    plan.tests.flatMap((test) => {
      const fallbackFor = doubtful.filter((file) => (test.fallbackFor?.includes(file) ?? true) && reaches(test, file));
      if (fallbackFor.length === 0 || test.label || test.runner === 'exit-status' || seen.has(keyOf(test))) return [];
      seen.add(keyOf(test));
      return [{ test: { ...test, fallbackFor }, steps: [...plan.build, ...plan.optionalBuild] }];
    }),
  );
  // The last is the one that takes any file.
  const kept = added.length > MAX_FALLBACKS ? [...added.slice(0, MAX_FALLBACKS - 1), ...added.slice(-1)] : added;
  return {
    ...main,
    tests: [...main.tests, ...kept.map(({ test }) => test)],
    optionalBuild: [...main.optionalBuild, ...kept.flatMap(({ steps }) => steps)],
  };
}
