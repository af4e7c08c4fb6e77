import { messageOf } from '../../core/domain/errors.ts';
import { errorLine } from '../programs.ts';

/** Why a connection failed, in one line and with no credentials. */
export function describeFailure(error: unknown): string {
  // A name with several addresses fails with an error for each, and no message of its own.
  if (error instanceof AggregateError) return describeFailure(error.errors[0]);
  if (error instanceof Error && error.name === 'AbortError') return 'timed out';
  return errorLine(messageOf(error));
}
