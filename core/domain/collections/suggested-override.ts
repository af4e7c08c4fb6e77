// The recipe override that is likeliest to get a rejected candidate further.
import { posix } from 'node:path';
import type { Recipe, Step, TestCommand } from '../../image/recipe.ts';
import { captures, unique } from '../../util/text.ts';
import { isUnder } from '../../util/tree.ts';
import type { Cause } from '../vocabulary.ts';
import type { RecipeParts } from './config.ts';

export interface Miss {
  cause: Cause;
  /** The recipe that got furthest, and the repairs that its log pointed to. There is none if none could be derived. */
  build: { recipe: Recipe; suggestions: readonly string[] } | undefined;
  /** The toolchain versions of all recipes that were tried. */
  versions: readonly string[];
  testFiles: readonly string[];
}

export interface SuggestedOverride {
  /** What it changes or, where the log must decide that, what to change in it. */
  advice: string;
  parts: RecipeParts;
}

type Rule = (miss: Miss, recipe: Recipe) => SuggestedOverride;

const otherToolchain =
  (direction: 1 | -1): Rule =>
  ({ versions }, { toolchain }) => {
    const parts = toolchain.version.split('.').slice(0, 2).map(Number);
    const last = parts.pop() ?? 0;
    // Of a toolchain with one number, such as Node, the odd releases are short-lived.
    const step = direction * (parts.length === 0 && last % 2 === 0 ? 2 : 1);
    const candidates = [1, 2, 3, 4].map((count) => [...parts, Math.max(0, last + count * step)].join('.'));
    const toolchainVersion = candidates.find((version) => !versions.includes(version));
    const age = direction > 0 ? 'newer' : 'older';
    return { advice: `This is the nearest ${age} ${toolchain.name} that was not tried.`, parts: { toolchainVersion } };
  };

const systemPackage: Rule = ({ build }, { systemPackages }) => ({
  advice: 'Add the Debian packages that hold what the log says is missing.',
  parts: {
    systemPackages: unique([...systemPackages, ...captures(build?.suggestions.join('\n'), /^install (\S+)$/gm)]),
  },
});

/** Taskmill removes the staged manifests itself, after any install steps. */
const ownSteps = (steps: Step[]) => steps.filter(({ run }) => !/^rm -r \.taskmill$/.test(run));

const install =
  (advice: string): Rule =>
  (miss, recipe) => {
    const steps = ownSteps(recipe.dependencies.install);
    return steps.length > 0 ? { advice, parts: { install: steps } } : building(advice)(miss, recipe);
  };

const building =
  (advice: string): Rule =>
  (_miss, { prepare, build }) => ({ advice, parts: { prepare, build } });

/** A runner that takes files as its targets. The others take packages, modules or nothing. */
const TAKES_FILES = /\.([cm]?[jt]sx?|coffee|py|rb)$/;

const touchedTests: Rule = ({ testFiles }, { tests }) => {
  const narrowed = tests.flatMap((command): TestCommand[] => {
    const files = testFiles.filter((file) => TAKES_FILES.test(file) && isUnder(file, command.cwd));
    const targets = files.map((file) => posix.relative(command.cwd, file));
    return targets.length > 0 && command.runner !== 'exit-status' ? [{ ...command, targets }] : [];
  });
  return narrowed.length > 0
    ? {
        advice: "This runs only the touched tests. Add any options that the project's own command has.",
        parts: { tests: narrowed },
      }
    : {
        advice: "These are the derived test commands. Give them the options that the project's own has.",
        parts: { tests },
      };
};

const services: Rule = (_miss, recipe) => ({
  advice: 'Name the services that the log asks for, with the users, databases and variables that the tests expect.',
  parts: {
    services: recipe.services ?? [
      { name: 'postgresql', hosts: [], users: [], databases: [], extensions: [], env: {}, setup: [] },
    ],
  },
});

const otherPackage = install(
  'These are the derived install steps. Replace or leave out the package that the log names.',
);

/** No override helps with the causes that have no rule. */
const RULES: Partial<Record<Cause, Rule>> = {
  'toolchain-unavailable': otherToolchain(1),
  'toolchain-too-old': otherToolchain(1),
  'toolchain-too-new': otherToolchain(-1),
  'warnings-as-errors': otherToolchain(-1),
  'missing-system-package': systemPackage,
  'system-package-unavailable': systemPackage,
  'new-tests-skipped': systemPackage,
  'missing-dependency': install('These are the derived install steps. Add the package that the log says is missing.'),
  'lockfile-out-of-sync': otherPackage,
  'peer-conflict': otherPackage,
  'package-not-found': otherPackage,
  'unreachable-download': otherPackage,
  'integrity-mismatch': otherPackage,
  'install-script': otherPackage,
  'invalid-manifest': otherPackage,
  unknown: install('These are the derived install steps. Change the one at which the log ends.'),
  'configure-error': building('These are the derived build steps. Give the first the options that the log asks for.'),
  'compile-error': building('These are the derived build steps. Change the one at which the log ends.'),
  'needs-build': building("These are the derived build steps. Add the project's command that makes what is missing."),
  'tests-not-run': touchedTests,
  'no-passing-tests': touchedTests,
  'own-tests-fail': touchedTests,
  'most-tests-fail': touchedTests,
  'needs-service': services,
  'service-failed': services,
};

export function suggestOverride(miss: Miss): SuggestedOverride | undefined {
  if (miss.build) return RULES[miss.cause]?.(miss, miss.build.recipe);
  if (miss.cause !== 'no-test-runner') return undefined;
  const tests: TestCommand[] = [{ runner: 'exit-status', argv: ['make', 'test'], targets: [], cwd: '.', env: {} }];
  return { advice: "Put the project's test command here, with its runner if Taskmill knows that.", parts: { tests } };
}
