import { Fault, messageOf, SetupError } from '../core/domain/errors.ts';
import { lastLines, oneLine } from '../core/util/text.ts';
import { isDatabaseError } from '../prisma/store/database.ts';

/** A full disk makes any build or run fail, so such a failure says nothing about the candidate. */
export const DISK_FULL = /no space left on device|ENOSPC: no space|disk quota exceeded/i;

export function diskFull(): Fault {
  return new Fault('disk-full', 'Docker\'s disk is full. Make room with "taskmill prune".');
}

export function faultOf(error: unknown): Fault {
  const message = messageOf(error);
  if (DISK_FULL.test(message)) return new Fault('disk-full', oneLine(message));
  if (error instanceof Fault) return error;
  if (error instanceof SetupError) return new Fault(error.reason, message);
  if (isDatabaseError(error)) return new Fault('database-error', `PostgreSQL: ${oneLine(lastLines(message, 1))}`);
  return new Fault('internal-error', oneLine(message));
}
