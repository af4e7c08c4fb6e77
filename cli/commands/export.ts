import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { graderFiles } from '../../activities/grader-files.ts';
import { UsageError } from '../../core/errors.ts';
import { FORMATS } from '../../core/formats/index.ts';
import type { FormatName } from '../../core/formats/names.ts';
import { plural } from '../../core/text.ts';
import { acceptedTasks } from '../../prisma/store/tasks.ts';
import { printJson, say, write } from '../output/terminal.ts';
import { withCollection } from '../session.ts';

export function run(name: string, { format, out, json }: { format: FormatName; out: string; json?: boolean }) {
  return withCollection(name, async ({ db }, { id, settings }) => {
    const context = { grader: await graderFiles(), limits: settings.config.tests };
    let tasks = 0;
    async function* lines() {
      for await (const task of acceptedTasks(db, id)) {
        tasks++;
        yield `${JSON.stringify(FORMATS[format](task, context))}\n`;
      }
    }

    if (out === '-') {
      for await (const line of lines()) await write(line);
      return;
    }
    const found = await stat(out).catch(() => undefined);
    const path = out.endsWith('/') || found?.isDirectory() ? join(out, `${name}.jsonl`) : out;
    // Renaming over a device or a pipe would replace it.
    if (found && !found.isFile() && !found.isDirectory()) await pipeline(lines(), createWriteStream(out));
    else await writeWhole(path, lines());
    if (json) await printJson({ collection: name, format, path, tasks });
    else say(`Wrote ${plural(tasks, 'task')} to ${path}.`);
  });
}

/** The file appears whole or not at all, so an export that fails leaves the last one as it was. */
async function writeWhole(path: string, lines: AsyncIterable<string>): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await pipeline(lines, createWriteStream(partial));
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    const { syscall, code } = error as NodeJS.ErrnoException;
    throw syscall ? new UsageError(`Cannot write ${path} (${code ?? syscall}). Choose another --out.`) : error;
  }
}
