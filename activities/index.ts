import { readBacklog } from '../prisma/store/backlog.ts';
import { getCollection, recordWait } from '../prisma/store/collections.ts';
import type { EndedLease, LoopId } from '../prisma/store/leases.ts';
import { activitiesUntil, activityKey } from './activity.ts';
import type { BatchScope } from './scheduling/batches.ts';
import { nextBuildStep, type BuildStepRequest } from './scheduling/build-steps.ts';
import {
  placeAudits,
  placeMeasurements,
  placePredictions,
  placeBatch,
  readPace,
  shouldWait,
  type Placement,
  type Run,
} from './scheduling/dispatch.ts';
import { nextLease } from './scheduling/harvest-order.ts';
import { recordFault, type FaultReport, type FaultSubject } from './scheduling/record-fault.ts';
import type { ContainerServices, Services, WithoutSlot } from './services.ts';
import { auditRound } from './stages/audit/round.ts';
import { buildEarly, prepareEnvironment } from './stages/environment/stage.ts';
import { gradePrediction } from './stages/evaluate/grade.ts';
import { harvestPage } from './stages/harvest/harvest.ts';
import { listCandidates } from './stages/screen/list.ts';
import { screenRepository } from './stages/screen/screen.ts';
import { searchPage } from './stages/screen/search.ts';
import { screenStatement } from './stages/statement.ts';
import { measureStrength } from './stages/strength/measure.ts';
import { filterCandidate } from './verify/filter.ts';
import { runThreeStates } from './verify/test-run.ts';

interface OfCollection {
  collectionId: string;
}
interface OfCandidate {
  candidateId: number;
}
interface OfRepository {
  repositoryId: number;
}

/**
 * Work that is quick, or that waits on GitHub and git. Workflows in flight know the activities and their fields by these
 * names, so `nextTurn` gives a lease, `nextWave` a batch, and a `lane` is a repository loop.
 */
export function createActivities(services: Services, stopping: AbortSignal) {
  const { db } = services;
  const activity = activitiesUntil(stopping);
  return {
    searchPage: activity(({ collectionId }: OfCollection) => searchPage(services, collectionId)),
    screenRepository: activity(({ repositoryId }: OfRepository) => screenRepository(services, repositoryId)),
    listPulls: activity(({ repositoryId }: OfRepository, signal) => listCandidates(services, repositoryId, signal)),
    harvestPage: activity(({ repositoryId }: OfRepository, signal) => harvestPage(services, repositoryId, signal)),
    screenStatement: activity(({ candidateId }: OfCandidate, signal) => screenStatement(services, candidateId, signal)),

    readPace: activity((run: Run) => readPace(db, run)),
    nextTurn: activity(async (input: OfCollection & { lane: LoopId; last?: EndedLease }) =>
      nextLease(db, await getCollection(db, input.collectionId), input.lane, input.last),
    ),
    nextBuildStep: activity((request: BuildStepRequest) => nextBuildStep(db, request)),
    nextWave: activity((run: Run & BatchScope) => placeBatch(db, run, run)),
    needsHarvest: activity(async ({ collectionId, pass }: OfCollection & { pass: string }) => {
      const { needed } = await readBacklog(db, await getCollection(db, collectionId), { pass });
      return needed.length > 0;
    }),
    nextAudits: activity((run: Run & { isCalibration: boolean }) => placeAudits(db, run, run.isCalibration)),
    nextMeasurements: activity((run: Run) => placeMeasurements(db, run)),
    nextPredictions: activity(({ evaluationId, queue }: { evaluationId: number; queue: string }) =>
      placePredictions(db, evaluationId, queue),
    ),
    shouldWait: activity(({ placement, hasBegun }: { placement: Placement; hasBegun: boolean }) =>
      shouldWait(db, placement, hasBegun),
    ),
    recordWait: activity(({ collectionId, until }: OfCollection & { until: number }) =>
      recordWait(db, collectionId, new Date(until)),
    ),
    recordFault: activity(({ subject, fault }: { subject: FaultSubject; fault: FaultReport }) =>
      recordFault(services, subject, fault, activityKey()),
    ),
  };
}

export interface ContainerWorker {
  stopping: AbortSignal;
  /** Runs work once a slot is free. */
  inSlot: <T>(work: (withoutSlot: WithoutSlot) => Promise<T>) => Promise<T>;
  /** Set if this worker serves its host's queue. */
  host: string | undefined;
}

/** Work that holds a core and a Docker engine for minutes. */
export function createContainerActivities(services: ContainerServices, { stopping, inSlot, host }: ContainerWorker) {
  const activity = activitiesUntil(stopping);
  const stage = (run: typeof prepareEnvironment) =>
    activity(async ({ candidateId }: OfCandidate, signal) => ({
      goesOn: await inSlot((withoutSlot) => run({ ...services, withoutSlot }, candidateId, signal)),
      host,
    }));
  return {
    prepareEnvironment: stage(prepareEnvironment),
    buildEarly: activity(({ candidateId }: OfCandidate, signal) =>
      inSlot((withoutSlot) => buildEarly({ ...services, withoutSlot }, candidateId, signal)),
    ),
    runThreeStates: stage(runThreeStates),
    filterCandidate: stage(filterCandidate),
    auditRound: activity(({ candidateId }: OfCandidate, signal) =>
      inSlot((withoutSlot) => auditRound({ ...services, withoutSlot }, candidateId, signal)),
    ),
    measureStrength: activity(({ candidateId }: OfCandidate, signal) =>
      inSlot((withoutSlot) => measureStrength({ ...services, withoutSlot }, candidateId, signal)),
    ),
    gradePrediction: activity(({ predictionId }: { predictionId: number }, signal) =>
      inSlot((withoutSlot) => gradePrediction({ ...services, withoutSlot }, predictionId, signal)),
    ),
  };
}

export type Activities = ReturnType<typeof createActivities>;
export type ContainerActivities = ReturnType<typeof createContainerActivities>;
