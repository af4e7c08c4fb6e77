import type { RunResult } from '../../grading/contract.ts';
import type { Guards } from '../../grading/guards.ts';
import type { Scope } from '../../grading/scope.ts';
import type { TestLists } from '../../grading/verdict.ts';
import type { Recipe } from '../../image/recipe.ts';
import type { ModelLabels } from '../../models/labels.ts';
import type { Change } from '../changes/change.ts';
import type { PullRequest } from '../changes/pull-request.ts';
import type { TaskOrigin } from '../origins.ts';
import type { Scores } from '../review/questionnaire.ts';
import type { Strength } from '../strength/strength.ts';
import type { Flag, State } from '../vocabulary.ts';

/** An accepted candidate, with all that an export needs. */
export interface Task {
  id: string;
  repo: string;
  language: string;
  license: string | null;
  origin: TaskOrigin;
  pull: PullRequest;
  change: Change;
  recipe: Recipe;
  scope: Scope;
  image: string;
  architecture: string;
  signal: string | null;
  flags: Flag[];
  tests: TestLists;
  /** Null until a grader that has guards checks it. */
  guards: Guards | null;
  /** Names that the tests use and only the fix introduces. */
  newNames: string[];
  acceptedAt: string;
  /** Null until its review has an outcome. */
  review: Scores | null;
  modelLabels?: ModelLabels;
  strength?: Strength | null;
  /** The first run of each state. */
  results: Record<State, RunResult>;
}
