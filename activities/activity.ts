import { Context } from '@temporalio/activity';
import { ApplicationFailure } from '@temporalio/common';
import { faultOf } from '../clients/faults.ts';
import { linkedSignal } from '../clients/signals.ts';

const HEARTBEAT_MS = 2000;
/** Some activities wait out an outage for as long as it lasts. A bug of ours would never end. */
const ATTEMPTS_AT_A_BUG = 5;

type Work<Input, Output> = (input: Input, signal: AbortSignal) => Promise<Output>;

/**
 * Gives a maker of Temporal activities. They heartbeat on a timer, as a build can be silent for minutes, and their
 * errors enter the workflow's history as one line under a fault's name, with no stack or cause that could hold a token.
 * `stopping` ends their work at once, without a word from Temporal.
 */
export function activitiesUntil(stopping: AbortSignal) {
  return <Input, Output>(work: Work<Input, Output>) =>
    async (input: Input): Promise<Output> => {
      const context = Context.current();
      const timer = setInterval(() => context.heartbeat(), HEARTBEAT_MS);
      const stop = linkedSignal(stopping);
      const signal = AbortSignal.any([stop.signal, context.cancellationSignal]);
      try {
        signal.throwIfAborted();
        return await work(input, signal);
      } catch (error) {
        if (signal.aborted) await context.cancelled;
        throw failureOf(error, context);
      } finally {
        clearInterval(timer);
        stop.unlink();
      }
    };
}

/** The same for every attempt at the running activity, and for no other activity. */
export function activityKey(): string {
  const { workflowExecution, activityId } = Context.current().info;
  return JSON.stringify([workflowExecution?.runId, activityId]);
}

function failureOf(error: unknown, { log, info, metricMeter }: Context): ApplicationFailure {
  const { reason, message, retryAfterMs, isFinal } = faultOf(error);
  const isBug = reason === 'internal-error';
  if (isBug) log.error('An activity failed unexpectedly', { error });
  // A rate limit is waited out by the workflow, where it holds no slot and uses up no attempt.
  const isLimit = retryAfterMs !== undefined;
  metricMeter.createCounter('taskmill_faults').add(1, { reason: isLimit ? 'rate-limit' : reason });
  const nonRetryable = isLimit || isFinal || (isBug && info.attempt >= ATTEMPTS_AT_A_BUG);
  return ApplicationFailure.create({ type: reason, message, nonRetryable, details: [{ retryAfterMs }] });
}
