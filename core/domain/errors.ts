import type { FaultReason } from './vocabulary.ts';

/** A wrong call. The message is one line that says what to do, and the command exits with 2. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** A service is set up wrongly. Where that shows only once work has started, it is that service's fault. */
export class SetupError extends UsageError {
  readonly reason: FaultReason;

  constructor(reason: FaultReason, message: string) {
    super(message);
    this.reason = reason;
  }
}

/** Something that Taskmill depends on failed. The message is one line, and never holds a secret. */
export class Fault extends Error {
  override name = 'Fault';
  readonly reason: FaultReason;
  /** Set when the service said how long to stay away, as a rate limit does. */
  readonly retryAfterMs: number | undefined;
  /** Trying again at once would change nothing. */
  readonly isFinal: boolean;

  constructor(reason: FaultReason, message: string, options: { retryAfterMs?: number; isFinal?: boolean } = {}) {
    super(message);
    this.reason = reason;
    this.retryAfterMs = options.retryAfterMs;
    this.isFinal = options.isFinal ?? false;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
