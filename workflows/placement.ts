import { ActivityFailure, TimeoutFailure, TimeoutType } from '@temporalio/common';
import type { ContainerActivities } from '../activities/index.ts';
import type { Placement } from '../activities/scheduling/dispatch.ts';
import { hostQueue } from '../core/domain/scheduling/queues.ts';
import { scheduling, containers } from './proxies.ts';

const FIRST_WAIT_MS = 20_000;
const LONGEST_WAIT_MS = 160_000;

/** A long backlog and a dead host look the same to Temporal, so after each wait Postgres is asked which it is. */
export async function onAHost<T>(
  placement: Placement,
  { priority, hasBegun }: { priority: number; hasBegun: boolean },
  call: (activities: ContainerActivities) => Promise<T>,
): Promise<T> {
  for (let wait = FIRST_WAIT_MS; placement.host; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
    try {
      return await call(containers(hostQueue(placement.host), priority, wait));
    } catch (error) {
      if (!wasNotTaken(error)) throw error;
    }
    if (!(await scheduling.shouldWait({ placement, hasBegun }))) break;
  }
  return call(containers(placement.anyHost, priority));
}

function wasNotTaken(error: unknown): boolean {
  const cause = error instanceof ActivityFailure && error.cause;
  return cause instanceof TimeoutFailure && cause.timeoutType === TimeoutType.SCHEDULE_TO_START;
}
