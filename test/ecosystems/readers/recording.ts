// A recording holds every program that a runner started, with what the runner read of its output. Given the same
// answers, the runner and its reader can be run again with no tool installed.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { GRADER_DIR } from '../../../core/grading/contract.ts';
import { assignIds } from '../../../core/grading/ids.ts';
import { TestCommand, WORKDIR } from '../../../core/image/recipe.ts';
import { RUNNERS } from '../../../ecosystems/runners.ts';
import type { RunContext } from '../../../grader/runner.ts';

/** Text by path. */
export const Files = z.record(z.string(), z.string());
export type Files = z.infer<typeof Files>;

const RecordedCall = z.strictObject({
  argv: z.array(z.string()),
  /** Only what the runner adds to the command's variables. */
  env: z.record(z.string(), z.string()).optional(),
  code: z.number().nullable(),
  /** Left out where the runner does not read it. */
  stdout: z.string().optional(),
  /** What the runner read after this call and before the next. */
  files: Files.optional(),
});
export type RecordedCall = z.infer<typeof RecordedCall>;

export const Recording = z.strictObject({
  version: z.string(),
  command: TestCommand,
  /** What the build left, and the runner read before its first call. */
  files: Files.optional(),
  calls: z.array(RecordedCall),
});
export type Recording = z.infer<typeof Recording>;

export function writeFiles(folder: string, files: Files = {}): void {
  for (const [name, text] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}

/** Runs a command as the grader does. `base` takes the place of a container's `/`, and is empty in a container. */
export async function runCommand(command: TestCommand, base: string, execute: RunContext['execute']) {
  const root = base + WORKDIR;
  let reports = 0;
  const { files, complete } = await RUNNERS[command.runner].run(command, {
    root,
    cwd: join(root, command.cwd),
    only: null,
    bundled: (name) => join(base + GRADER_DIR, name),
    newReportPath() {
      const folder = join(base + GRADER_DIR, `report-${++reports}`);
      mkdirSync(folder, { recursive: true });
      return join(folder, 'report');
    },
    compiled: () => undefined,
    execute,
  });
  const results = assignIds(files).flatMap((file) => [file, ...file.tests]);
  return { complete, statuses: Object.fromEntries(results.map(({ id, status }) => [id, status])) };
}

// A runner may put its process id into a file's name.
const OWN_NAME = `taskmill-${process.pid}-`;
const SAVED_NAME = 'taskmill-PID-';
const CONTAINER_FOLDER = new RegExp(String.raw`(?<![\w.])(${WORKDIR}|${GRADER_DIR})(?![\w-])`, 'g');

/** Gives a text the paths that it would have in a container. */
export function toSaved(text: string, base: string): string {
  return text.replaceAll(base, '').replaceAll(OWN_NAME, SAVED_NAME);
}

export function fromSaved(text: string, base: string): string {
  return text.replace(CONTAINER_FOLDER, (folder) => base + folder).replaceAll(SAVED_NAME, OWN_NAME);
}
