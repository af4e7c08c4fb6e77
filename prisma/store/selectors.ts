import type { Cause, Outcome, Stage } from '../../core/vocabulary.ts';
import type { Prisma } from '../generated/client.ts';

/** An item must match every selector that is given, and any one of a selector's values. */
export interface Selectors {
  stage?: Stage[];
  outcome?: Outcome[];
  reason?: string[];
  cause?: Cause[];
  repo?: string[];
  id?: string[];
}

const anyOf = (values: string[] | undefined) => values && { in: values };
const anyName = (values: string[] | undefined) => values && { in: values, mode: 'insensitive' as const };

export function candidatesWhere(collectionId: string, selectors: Selectors): Prisma.CandidateWhereInput {
  return {
    collectionId,
    stage: anyOf(selectors.stage),
    outcome: anyOf(selectors.outcome),
    reason: anyOf(selectors.reason),
    cause: anyOf(selectors.cause),
    publicId: anyName(selectors.id),
    repository: selectors.repo && { name: anyName(selectors.repo) },
  };
}

export function repositoriesWhere(collectionId: string, selectors: Selectors): Prisma.RepositoryWhereInput {
  const { stage = ['screen'], cause, id } = selectors;
  if (!stage.includes('screen') || cause || id) return { id: { in: [] } };
  return {
    collectionId,
    outcome: anyOf(selectors.outcome),
    reason: anyOf(selectors.reason),
    name: anyName(selectors.repo),
  };
}
