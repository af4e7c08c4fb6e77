// What each kind of task is, for code that needs no more than these facts. activities/kinds/ has how each is made and graded.
import type { MergeMethod } from './changes/change.ts';

export interface KindFacts {
  /** What one candidate is made from, as the funnel and the keys of exclusions name it. */
  unit: 'pull request' | 'pair' | 'bug';
  /** What its tasks are made from, as a dataset card says it. */
  madeFrom: string;
  /** The method that the changes of this kind have, and those of no other. */
  ownMethod?: MergeMethod;
  /** The models that write a prediction together. */
  solverRoles: readonly ('solver' | 'architect' | 'programmer')[];
  /** It has a statement of a problem, which a screener can read and judges can hold the tests to. */
  hasStatement: boolean;
  /** Its candidates can be chosen by a pull request's number or by its issues. */
  hasPullRequests: boolean;
  /** It is one fix with tests of its own, which must not be skipped. */
  hasOwnTests: boolean;
  /** Its fix is the repository's own code, which every release of the project has too. */
  restoresOriginal: boolean;
}

const FACTS = {
  'pull-request': {
    unit: 'pull request',
    madeFrom: 'merged pull requests',
    solverRoles: ['solver'],
    hasStatement: true,
    hasPullRequests: true,
    hasOwnTests: true,
    restoresOriginal: false,
  },
  evolution: {
    unit: 'pair',
    madeFrom: 'pairs of commits',
    ownMethod: 'span',
    solverRoles: ['architect', 'programmer'],
    hasStatement: false,
    hasPullRequests: false,
    hasOwnTests: false,
    restoresOriginal: false,
  },
  synthetic: {
    unit: 'bug',
    madeFrom: 'synthetic bugs',
    ownMethod: 'synthetic',
    solverRoles: ['solver'],
    hasStatement: true,
    hasPullRequests: false,
    hasOwnTests: false,
    restoresOriginal: true,
  },
} satisfies Record<string, KindFacts>;

/** What a collection's tasks are made from. The names are stored. */
export type Kind = keyof typeof FACTS;
export const KIND_FACTS: Record<Kind, KindFacts> = FACTS;
export const KINDS = Object.keys(FACTS) as [Kind, ...Kind[]];
export const DEFAULT_KIND: Kind = 'pull-request';

/** For a change that is read apart from its collection. */
export function kindOfChange(method: string | undefined): Kind {
  return KINDS.find((kind) => method !== undefined && KIND_FACTS[kind].ownMethod === method) ?? DEFAULT_KIND;
}

export function restoresOriginal({ method }: { method?: string }): boolean {
  return KIND_FACTS[kindOfChange(method)].restoresOriginal;
}
