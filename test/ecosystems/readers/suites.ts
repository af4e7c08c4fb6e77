// In ecosystems/<name>/reports/, where NAME is a runner's name or `<runner>.<variant>`:
//   NAME.suite.yml    a tiny suite, and the results that it should give
//   NAME.yml          what the real tool wrote for it, saved by record.ts and never edited
//   NAME.missing.txt  why no report is saved; record.ts deletes it when it saves one
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { globSync } from 'tinyglobby';
import { parse } from 'yaml';
import { z } from 'zod';
import { FileStatus, TestStatus } from '../../../core/grading/contract.ts';
import { RunnerName, Step, TestCommand } from '../../../core/image/recipe.ts';
import { packageFile } from '../../../infra/package-files.ts';
import { Files } from './recording.ts';

const SuiteFile = z.strictObject({
  /** Where the tool is. */
  runsIn: z.union([
    /** In this example's container, called as its recipe says. */
    z.strictObject({ example: z.string() }),
    /** In a temporary folder on this machine, with these npm packages as they resolved on a date. */
    z.strictObject({
      npm: z.strictObject({ packages: z.string(), before: z.string() }).optional(),
      build: z.array(Step).default([]),
      command: TestCommand,
    }),
  ]),
  /** A bash command line that prints the tool's version. */
  version: z.string(),
  /** They must overwrite all of an example's test files. */
  files: Files,
  /** Short substitutes for files that the runner only probes, and that are too large to save or are not ours. */
  substitutes: Files.default({}),
  /** The status of every file and test, by id. */
  expected: z.record(z.string(), z.union([TestStatus, FileStatus])),
});

export interface Suite extends z.infer<typeof SuiteFile> {
  name: string;
  runner: RunnerName;
  recordingPath: string;
  reasonPath: string;
}

function pathsEndingIn(suffix: string): string[] {
  return globSync(`ecosystems/*/reports/*${suffix}`, { cwd: packageFile(), absolute: true }).sort();
}

const runnerOf = (path: string) => RunnerName.parse(basename(path).split('.')[0]);

export function findSuites(): Suite[] {
  return pathsEndingIn('.suite.yml').map((path) => ({
    ...SuiteFile.parse(parse(readFileSync(path, 'utf8'))),
    name: basename(path, '.suite.yml'),
    runner: runnerOf(path),
    recordingPath: path.replace(/\.suite\.yml$/, '.yml'),
    reasonPath: path.replace(/\.suite\.yml$/, '.missing.txt'),
  }));
}

export function runnersWithStatedReason(): RunnerName[] {
  return pathsEndingIn('.missing.txt')
    .filter((path) => readFileSync(path, 'utf8').trim() !== '')
    .map(runnerOf);
}
