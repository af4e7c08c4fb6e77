import { posix } from 'node:path';
import type { TestCommand } from '../../../core/image/recipe.ts';
import { type Need, needFor, stepsFor } from './build-steps.ts';
import type { TestPlan } from './index.ts';
import { variantsOf, withoutRepeats } from './overlap.ts';
import type { Project } from './packages.ts';
import { runnerCall } from './runner-call.ts';
import { type Command, expandScript } from './scripts.ts';

export interface PackagePlan extends TestPlan {
  /** A script calls the runner, or the package configures it. */
  isExplicit: boolean;
}

export function evidenceFor(tests: TestCommand[], source: string): TestPlan['evidence'] {
  return tests.map(({ label, argv, targets }) => ({
    choice: 'test command',
    value: [...(label ? [label] : []), ...argv, ...targets].join(' '),
    source,
  }));
}

export function planOfCall(test: TestCommand, source: string, isExplicit = false): PackagePlan {
  return { tests: [test], build: [], optionalBuild: [], evidence: evidenceFor([test], source), isExplicit };
}

export interface Reading {
  /** The test command that a command of the script amounts to, if it is wanted. */
  callOf(command: Command): TestCommand | undefined;
  /** Commands that are not even build steps. */
  isIgnored?(command: Command): boolean;
}

/** The calls in one script, and the steps before them. */
export function planScript(project: Project, folder: string, name: string, reading: Reading): PackagePlan | undefined {
  const commands = expandScript(project.packages, folder, name);
  const relevant = commands.filter((command) => !reading.isIgnored?.(command));
  const calls = new Map(relevant.map((command) => [command, reading.callOf(command)]));

  const found = [...calls.values()].filter((call) => call !== undefined);
  const reporting = found.filter((call) => call.runner !== 'exit-status');
  const distinct = withoutRepeats(reporting.length > 0 ? reporting : found);
  if (distinct.length === 0) return undefined;
  const tests = [...distinct, ...variantsOf(reporting, distinct, project.testFiles)];

  const last = relevant.findLastIndex((command) => distinct.some((test) => test === calls.get(command)));
  const before = relevant.slice(0, last).filter((command) => !calls.get(command) && !runnerCall(command, project));
  const steps = (need: Need) => stepsFor(commands, (command) => before.includes(command) && needFor(command) === need);
  const build = steps('needed');
  const source = `${posix.join(folder, 'package.json')} scripts.${name}`;
  const evidence = [
    ...evidenceFor(tests, source),
    ...build.map(({ run }) => ({ choice: 'build', value: run, source })),
  ];
  return { tests, build, optionalBuild: steps('perhaps'), evidence, isExplicit: true };
}
