import { continueAsNew, workflowInfo } from '@temporalio/workflow';
import { historyIsLong } from './children.ts';
import { recordingFaults, waitingOutLimits } from './faults.ts';
import { onAHost } from './placement.ts';
import { scheduling } from './proxies.ts';

/** Gives a page of the pending audits one round each. Returns false if there was none. */
export async function runAudits(input: { collectionId: string; isCalibration: boolean }): Promise<boolean> {
  const page = await scheduling.nextAudits({ ...input, queue: workflowInfo().taskQueue });
  await Promise.all(
    page.map(({ candidateId, placement }) => {
      const round = () =>
        onAHost(placement, { priority: 3, hasBegun: false }, (activities) => activities.auditRound({ candidateId }));
      const patiently = () => waitingOutLimits(input.collectionId, round);
      return recordingFaults({ kind: 'audit', candidateId }, patiently, undefined);
    }),
  );
  return page.length > 0;
}

export async function calibrationWorkflow({ collectionId }: { collectionId: string }): Promise<void> {
  while (await runAudits({ collectionId, isCalibration: true })) {
    if (historyIsLong()) await continueAsNew<typeof calibrationWorkflow>({ collectionId });
  }
}
