import { Context } from '@temporalio/activity';
import { ApplicationFailure } from '@temporalio/common';
import { faultOf } from './faults.ts';

const HEARTBEAT_MS = 2000;

/**
 * Makes a Temporal activity of a function. It heartbeats on a timer, as a build can be silent for minutes, and its
 * errors enter the workflow's history as one line under a fault's name, with no stack or cause that could hold a token.
 */
export function activity<Input, Output>(work: (input: Input, signal: AbortSignal) => Promise<Output>) {
  return async (input: Input): Promise<Output> => {
    const context = Context.current();
    const timer = setInterval(() => {
      context.heartbeat();
    }, HEARTBEAT_MS);
    try {
      return await work(input, context.cancellationSignal);
    } catch (error) {
      if (context.cancellationSignal.aborted) await context.cancelled;
      const { reason, message, retryAfterMs } = faultOf(error);
      if (reason === 'internal-error') context.log.error('An activity failed unexpectedly', { error });
      // A rate limit is waited out by the workflow, where it holds no slot and uses up no attempt.
      const isLimit = retryAfterMs !== undefined;
      throw ApplicationFailure.create({ type: reason, message, nonRetryable: isLimit, details: [{ retryAfterMs }] });
    } finally {
      clearInterval(timer);
    }
  };
}
