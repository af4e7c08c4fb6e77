import { ActivityCancellationType, proxyActivities } from '@temporalio/workflow';
import type { Activities, ContainerActivities } from '../activities/index.ts';

const common = {
  heartbeatTimeout: '1 minute',
  cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
} as const;

/** Five attempts over half a minute. Each activity stores what it has finished, so another attempt costs little. */
const retry = { initialInterval: '2 seconds', maximumAttempts: 5 } as const;

export const stages = proxyActivities<Activities>({ ...common, retry, startToCloseTimeout: '6 hours' });

/** With Postgres away there is nowhere to record a fault, so these wait for it to return. */
export const scheduling = proxyActivities<Activities>({
  ...common,
  retry: { initialInterval: '1 second', maximumInterval: '30 seconds' },
  startToCloseTimeout: '30 minutes',
});

/** Builds and runs have limits of their own. A lower `priorityKey` goes first. */
export function containers(taskQueue: string, priorityKey: number, scheduleToStartTimeout?: number) {
  return proxyActivities<ContainerActivities>({
    ...common,
    retry,
    startToCloseTimeout: '7 days',
    scheduleToStartTimeout,
    taskQueue,
    priority: { priorityKey },
  });
}
