import { WorkflowExecutionAlreadyStartedError } from '@temporalio/common';
import { sleep, workflowInfo } from '@temporalio/workflow';

/** Far below the limit of 51,200, so that a worker that takes a workflow over has little to replay. */
const MAX_HISTORY_EVENTS = 500;

/** Ask only while no child runs, since continuing as new would end it. */
export function historyIsLong(): boolean {
  const { historyLength, continueAsNewSuggested } = workflowInfo();
  return continueAsNewSuggested || historyLength > MAX_HISTORY_EVENTS;
}

/** The child of a stopped run can keep its id for a moment longer, while Temporal ends it. */
export async function whenIdIsFree(execute: () => Promise<void>): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      await execute();
      return;
    } catch (error) {
      if (!(error instanceof WorkflowExecutionAlreadyStartedError) || tries >= 30) throw error;
      await sleep('2 seconds');
    }
  }
}

export async function forEachAtMost<T>(atOnce: number, items: readonly T[], work: (item: T) => Promise<void>) {
  const queue = items.values();
  await Promise.all(
    Array.from({ length: atOnce }, async () => {
      for (const item of queue) await work(item);
    }),
  );
}
