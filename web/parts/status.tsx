import { LAST_STAGE } from '../../core/domain/stages.ts';
import type { Collection } from '../../core/domain/collections/collection.ts';
import { harvestHeading, toDoIn, withoutReview } from '../../core/domain/collections/funnel.ts';
import { holdsIn } from '../../core/domain/collections/holds.ts';
import type { FleetWorker } from '../../core/domain/scheduling/fleet.ts';
import { duration, plural } from '../../core/util/text.ts';
import { describeState, statusOf, type Status } from '../../operations/status.ts';
import { getHourlyTasks } from '../../prisma/store/funnel.ts';
import { NO_REASON } from '../../prisma/store/selectors.ts';
import type { RequestContext } from '../context.ts';
import { figureSelectors, listLink, pathTo } from '../links.ts';
import { Action, Badge, Count, number, Stat } from './basics.tsx';
import { HourlyChart } from './charts.tsx';

const HOURS = 24;
/** A page must not hang on a Temporal server that has stopped. */
const TEMPORAL_TIMEOUT_MS = 5000;

export type Progress = Status & { hourly: number[] };

export async function progressOf(c: RequestContext, fleet: FleetWorker[], collection: Collection): Promise<Progress> {
  const { db, client } = c.var;
  const [status, hourly] = await Promise.all([
    client.withDeadline(Date.now() + TEMPORAL_TIMEOUT_MS, () => statusOf(db, client, fleet, collection)),
    getHourlyTasks(db, collection.id, HOURS),
  ]);
  return { ...status, hourly };
}

export function StateLine({ progress }: { progress: Progress }) {
  const { name, state, errored, workers, onlyRetries } = progress;
  const isUnserved = state === 'waiting-for-worker' && workers.length === 0;
  const canResume = state === 'stopped' || isUnserved || onlyRetries || errored > 0;
  return (
    <>
      <Badge kind={describeState(progress).replaceAll(' ', '-')} />
      {workers.length > 0 && <span class="dim">{plural(workers.length, 'worker')}</span>}
      {onlyRetries && <span class="dim">only what was retried</span>}
      {canResume && <Action to={pathTo(name, 'resume')}>Resume</Action>}
    </>
  );
}

export function ProgressStats({ progress }: { progress: Progress }) {
  const { name, accepted, errored, stages, tasksPerHour, secondsLeft, waitingUntil, searchErrors, hourly } = progress;
  // Repositories have a list of their own, so this counts pull requests only.
  const later = withoutReview(stages).slice(1);
  return (
    <>
      <dl class="stats">
        <Stat label="Tasks accepted">
          <Count value={accepted} href={listLink(name, figureSelectors(LAST_STAGE, 'passed'))} />
        </Stat>
        <Stat label={`${harvestHeading(stages)} to do`}>
          <Count value={toDoIn(later)} href={listLink(name, { outcome: ['pending'], reason: [NO_REASON] })} />
        </Stat>
        <Stat label="Errored">
          <Count value={errored} href={pathTo(name, 'errors')} name="errored" />
        </Stat>
        <Stat label="Tasks an hour">{tasksPerHour === null ? '–' : number(tasksPerHour)}</Stat>
        <Stat label="Time left">{secondsLeft === null ? '–' : duration(secondsLeft * 1000)}</Stat>
        <Stat label={`Past ${HOURS} hours`}>
          <HourlyChart counts={hourly} />
        </Stat>
      </dl>
      {holdsIn(name, stages).map(({ hold, count, why, command }) => (
        <p class="note">
          <Count value={count} href={listLink(name, { outcome: ['pending'], reason: [hold] })} /> held back, as {why}.
          Go on with <code>{command}</code>.
        </p>
      ))}
      {waitingUntil && (
        <p class="note">Waiting {duration(waitingUntil.getTime() - Date.now())} more for a rate limit.</p>
      )}
      {searchErrors.map((line) => (
        <p class="note bad">{line}</p>
      ))}
    </>
  );
}

export function WorkerProblem({ c }: { c: RequestContext }) {
  const { problem } = c.var.runner;
  return problem ? <p class="note bad">{problem}</p> : <></>;
}
