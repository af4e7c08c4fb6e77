// What the recipe search reads from the log of a failure. A failure is stored as its log, so this holds after a restart.
import { summaryOf } from '../../core/grading/run-summary.ts';
import type { RunResult } from '../../core/grading/contract.ts';
import { WORKDIR } from '../../core/image/recipe.ts';
import { escapePattern, unique } from '../../core/util/text.ts';

const RESULTS = '== results: ';
const OVER_BUDGET = '== the whole suite exceeds its time budget or another limit\n';
const USABLE = /^== if no repair helps, this recipe stands, and (\d+) tests count for it\n$(?![^])/m;
const PROBLEM = /error|ERR!|fail|fatal|cannot|can't|could not|unable|not found|no such|missing|exception|undefined/i;

export function withResults(log: string, result: RunResult): string {
  return `${log}\n${RESULTS}${summaryOf(result)}\n`;
}

/** Whether the log is of a run in which files did not load, and no test ran. */
export function loadedNothing(log: string): boolean {
  return new RegExp(`^${RESULTS}0 passed, 0 failed, .*did not load`, 'm').test(log);
}

export function markedOverBudget(log: string): string {
  return OVER_BUDGET + log;
}

export function isOverBudget(log: string): boolean {
  return log.includes(OVER_BUDGET);
}

/** Marks the log of a recipe that works, though a repair may make it better. Of several, the highest score stands. */
export function markedUsable(log: string, score: number): string {
  return `${log}== if no repair helps, this recipe stands, and ${score} tests count for it\n`;
}

/** Undefined unless the recipe is usable. */
export function scoreIn(log = ''): number | undefined {
  const score = USABLE.exec(log.slice(-200))?.[1];
  return score === undefined ? undefined : Number(score);
}

/** The errors of the step that failed, without the paths, versions and times that differ from one try to the next. */
export function signatureOf(log: string): string {
  const problems = lastStepOf(log)
    .output.split('\n')
    .filter((line) => PROBLEM.test(line))
    .map((line) => (line.startsWith(RESULTS) ? line : line.slice(0, 300).replace(/\S*\/\S*|\w*\d\w*|[=_-]{3,}/g, '')));
  return unique(problems).sort().join('\n');
}

/** The `folders` of the checkout that the step that failed names in an error, or in the three lines after one. */
export function foldersInErrors(log: string, folders: readonly string[]): string[] {
  const lines = lastStepOf(log).output.split('\n');
  const errors = lines
    .filter((_, i) => lines.slice(Math.max(0, i - 3), i + 1).some((line) => PROBLEM.test(line)))
    .join('\n');
  return folders.filter((folder) => {
    const name = escapePattern(folder);
    return new RegExp(String.raw`(${WORKDIR}|\.)/${name}(?![\w.-])|(?<![\w./-])${name}/`).test(errors);
  });
}

/** Those of the `files` that the failed step names, by their folder and name, if it did not find a file. */
export function filesNotFound(log: string, files: readonly string[] = []): string[] {
  const { output } = lastStepOf(log);
  if (!/No such file|ENOENT|FileNotFound|NoSuchFile/i.test(output)) return [];
  const tailOf = (path: string) => escapePattern(path.split('/').slice(-2).join('/'));
  return files.filter((path) => new RegExp(String.raw`(?<![\w.-])${tailOf(path)}(?![\w-]|\.\w)`).test(output));
}

/** The line that starts the last step of a build, or the test run after it, and what that printed. */
export function lastStepOf(log: string): { heading: string; output: string } {
  const start = [...log.matchAll(/^(Step \d+\/\d+ : |== tests in the ).*\n?/gm)].at(-1);
  return { heading: start?.[0] ?? '', output: log.slice(start ? start.index + start[0].length : 0) };
}
