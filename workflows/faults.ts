import { ApplicationFailure, isCancellation, sleep, TimeoutFailure } from '@temporalio/workflow';
import type { FaultReport, FaultSubject } from '../activities/scheduling/record-fault.ts';
import { FAULTS, type FaultReason } from '../core/domain/vocabulary.ts';
import { scheduling } from './proxies.ts';

function rootOf(error: unknown): unknown {
  const isFinal = error instanceof ApplicationFailure || error instanceof TimeoutFailure;
  return !isFinal && error instanceof Error && error.cause ? rootOf(error.cause) : error;
}

function reportOf(error: unknown): FaultReport {
  const root = rootOf(error);
  if (root instanceof TimeoutFailure) return { reason: 'worker-lost', message: FAULTS['worker-lost'] };
  const type = root instanceof ApplicationFailure ? (root.type ?? '') : '';
  const message = root instanceof Error ? root.message : String(root);
  return { reason: type in FAULTS ? (type as FaultReason) : 'internal-error', message };
}

/** Runs work, and if it fails for good, stores that against its subject and gives `otherwise`. Others go on. */
export async function recordingFaults<T>(subject: FaultSubject, work: () => Promise<T>, otherwise: T): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (isCancellation(error)) throw error;
    await scheduling.recordFault({ subject, fault: reportOf(error) });
    return otherwise;
  }
}

/** Rate limits reset within the hour, so a call that is refused this often has another fault. */
const MAX_WAITS = 24;

export async function waitingOutLimits<T>(collectionId: string, call: () => Promise<T>): Promise<T> {
  for (let waits = 0; ; waits++) {
    try {
      return await call();
    } catch (error) {
      const root = rootOf(error);
      const details =
        root instanceof ApplicationFailure ? (root.details?.[0] as { retryAfterMs?: number } | undefined) : {};
      if (details?.retryAfterMs === undefined || waits >= MAX_WAITS) throw error;
      await scheduling.recordWait({ collectionId, until: Date.now() + details.retryAfterMs });
      await sleep(details.retryAfterMs);
    }
  }
}
