import { CommanderError } from 'commander';
import { messageOf, UsageError } from '../core/domain/errors.ts';
import { lastLines, oneLine } from '../core/util/text.ts';
import { Interrupted } from './interrupt.ts';
import { say } from './output/terminal.ts';
import { createProgram } from './program.ts';

function fail(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  // Prisma quotes the failing query before it says what went wrong.
  say(`taskmill: ${oneLine(lastLines(messageOf(error), 1), 1000)}`);
  if (process.env.TASKMILL_DEBUG) console.error(error);
  return error instanceof UsageError ? 2 : error instanceof Interrupted ? 130 : 1;
}

// A reader such as `head` may stop reading.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : fail(error)));
process.on('uncaughtException', (error) => process.exit(fail(error)));

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = fail(error);
}
