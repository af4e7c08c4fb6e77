import type { TemporalSettings } from '../../infra/temporal-settings.ts';
import { withClient } from '../../workers/control.ts';
import { runsOf } from '../support/histories.ts';

const STAGE_OF: Record<string, string> = {
  ...{ searchPage: 'screen', screenRepository: 'screen', listPulls: 'screen', harvestPage: 'harvest' },
  ...{ prepareEnvironment: 'environment', runThreeStates: 'test-run', filterCandidate: 'filter' },
};

const secondsAt = ({ seconds, nanos }: { seconds?: unknown; nanos?: unknown }) => Number(seconds) + Number(nanos) / 1e9;

/** The wall time of every activity on a server, added up. Several run at once, and some wait for another's build. */
export function secondsByStage(temporal: TemporalSettings): Promise<Record<string, number>> {
  return withClient(temporal, async (client) => {
    const totals = new Map<string, number>();
    for await (const { workflowId, runId } of runsOf(client, '')) {
      const events = (await client.workflow.getHandle(workflowId, runId).fetchHistory()).events ?? [];
      for (const { eventTime, activityTaskCompletedEventAttributes: ids } of events) {
        if (!ids) continue;
        const [scheduled, started] = [ids.scheduledEventId, ids.startedEventId].map((id) => events[Number(id) - 1]!);
        const stage = STAGE_OF[scheduled!.activityTaskScheduledEventAttributes!.activityType!.name!] ?? 'scheduling';
        totals.set(stage, (totals.get(stage) ?? 0) + secondsAt(eventTime!) - secondsAt(started!.eventTime!));
      }
    }
    return Object.fromEntries([...totals].map(([stage, seconds]) => [stage, Math.round(seconds)]));
  });
}
