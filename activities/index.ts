import { getCollection, recordWait } from '../prisma/store/collections.ts';
import { nextPredictions } from '../prisma/store/evaluations.ts';
import { repositoriesWithWork } from '../prisma/store/repositories.ts';
import { nextWave } from '../prisma/store/schedule.ts';
import { activity } from './activity.ts';
import { readPace, recordFault, type FaultReport, type FaultSubject } from './bookkeeping.ts';
import { prepareEnvironment } from './environment/environment.ts';
import { gradePrediction } from './evaluate/grade.ts';
import { filterCandidate } from './filter/filter.ts';
import { harvestPage } from './harvest/harvest.ts';
import { listPulls, type ListingCursor } from './screen/list-pulls.ts';
import { screenRepository } from './screen/screen.ts';
import { searchPage } from './screen/search.ts';
import type { ContainerServices, Services } from './services.ts';
import { runThreeStates } from './test-run/test-run.ts';

interface OfCollection {
  collectionId: string;
}
interface OfRepository {
  repositoryId: number;
}
interface OfCandidate {
  candidateId: number;
}

/** Work that is quick, or that waits on GitHub and git. */
export function createActivities(services: Services) {
  const { db } = services;
  return {
    searchPage: activity(({ collectionId }: OfCollection) => searchPage(services, collectionId)),
    screenRepository: activity(({ repositoryId }: OfRepository) => screenRepository(services, repositoryId)),
    listPulls: activity(({ repositoryId, cursor }: OfRepository & { cursor: ListingCursor | null }) =>
      listPulls(services, repositoryId, cursor),
    ),
    harvestPage: activity(({ repositoryId }: OfRepository, signal) => harvestPage(services, repositoryId, signal)),

    nextRepositories: activity(
      async ({ collectionId, afterId, take }: OfCollection & { afterId: number; take: number }) => ({
        ...(await readPace(services, collectionId)),
        repositoryIds: await repositoriesWithWork(db, collectionId, afterId, take),
      }),
    ),
    nextWave: activity(async ({ collectionId, repositoryId }: OfCollection & Partial<OfRepository>) =>
      nextWave(db, await getCollection(db, collectionId), repositoryId),
    ),
    nextPredictions: activity(({ evaluationId, take }: { evaluationId: number; take: number }) =>
      nextPredictions(db, evaluationId, take),
    ),
    recordWait: activity(({ collectionId, until }: OfCollection & { until: number }) =>
      recordWait(db, collectionId, new Date(until)),
    ),
    recordFault: activity(({ subject, fault }: { subject: FaultSubject; fault: FaultReport }) =>
      recordFault(services, subject, fault),
    ),
  };
}

/** Work that holds a core and a Docker engine for minutes. */
export function createContainerActivities(services: ContainerServices) {
  return {
    prepareEnvironment: activity(({ candidateId }: OfCandidate, signal) =>
      prepareEnvironment(services, candidateId, signal),
    ),
    runThreeStates: activity(({ candidateId }: OfCandidate, signal) => runThreeStates(services, candidateId, signal)),
    filterCandidate: activity(({ candidateId }: OfCandidate, signal) => filterCandidate(services, candidateId, signal)),
    gradePrediction: activity(({ predictionId }: { predictionId: number }, signal) =>
      gradePrediction(services, predictionId, signal),
    ),
  };
}

export type Activities = ReturnType<typeof createActivities>;
export type ContainerActivities = ReturnType<typeof createContainerActivities>;
