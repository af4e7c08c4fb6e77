import type { Collection } from '../../core/domain/collections/collection.ts';
import type { Intake } from '../../core/domain/evaluations/evaluation.ts';
import { unique } from '../../core/util/text.ts';
import type { Settings } from '../../infra/settings.ts';
import type { NewPrediction } from '../../prisma/store/evaluations.ts';
import type { TaskEntry } from '../../prisma/store/tasks.ts';
import { readModelSetup } from './model-setup.ts';

export interface SolveOptions {
  attempts?: number;
  config?: string;
  detach?: boolean;
}

const ROLES = { 'pull-request': ['solver'], evolution: ['architect', 'programmer'] } as const;

/** Predictions with no patch yet, and the models that are to write them. */
export async function predictionsToWrite(
  settings: Settings,
  collection: Collection,
  tasks: readonly TaskEntry[],
  options: SolveOptions & { attempts: number },
) {
  const roles = ROLES[collection.settings.kind];
  const setup = await readModelSetup(settings, collection, roles, options);
  const model = unique(roles.map((role) => setup.models[role]?.model)).join(' and ');
  const predictions = tasks.flatMap(({ candidateId }) =>
    Array.from({ length: options.attempts }, (): NewPrediction => ({ candidateId, model, patch: null })),
  );
  const intake: Intake = {
    sources: [model],
    unknown: [],
    filteredOut: [],
    duplicates: [],
    emptyPatches: [],
    missing: [],
    absent: [{ model, ids: [] }],
  };
  return { predictions, intake, setup };
}
