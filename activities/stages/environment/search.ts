import { scopeOf, type Measured, type Suite } from '../../../core/grading/suite.ts';
import type { Ecosystem, Project } from '../../../ecosystems/ecosystem.ts';
import type { Diagnosis } from '../../../ecosystems/shared/recipe-search.ts';
import { suiteOf } from '../../../ecosystems/shared/suite.ts';
import type { StageResult } from '../../../prisma/store/candidates.ts';
import type { ContainerContext } from '../../context.ts';

export type Passed = Extract<StageResult, { outcome: 'passed' }>;

/** Why a recipe did not work. */
export interface RecipeFailure extends Diagnosis {
  /** Null if the image was built, but its tests did not run. */
  failedLayer: string | null;
  log: string;
}

export interface FailedTrial extends RecipeFailure {
  /** Where the recipe came from. */
  origin: string;
}

/** One candidate's search for a recipe that works. */
export interface RecipeSearch {
  ctx: ContainerContext;
  project: Project;
  /** Undefined if no ecosystem covers the project. */
  ecosystem: Ecosystem | undefined;
  /** Repairs that are known to be needed before anything is built. */
  repairs: string[];
  /** In the order in which they were tried. */
  failures: FailedTrial[];
  /** What else was found out on the way, for the evidence of a rejection. */
  notes: string[];
  /** Sorting the test files takes several calls of git, and gives the same for every recipe of an ecosystem. */
  suites: Map<Ecosystem, Suite>;
  /** Timing a slow suite takes minutes, and a recipe that is kept after its repairs have failed is run a second time. */
  timings: Map<string, Measured | undefined>;
}

export async function suiteFor({ ctx, project, suites }: RecipeSearch, ecosystem: Ecosystem): Promise<Suite> {
  const suite = suites.get(ecosystem) ?? (await suiteOf(ecosystem, project, ctx.config.tests.suiteBudgetSeconds));
  suites.set(ecosystem, suite);
  return suite;
}

/** The files and folders of the widest scope that will be tried. Null is the whole suite. */
export async function widestScope(search: RecipeSearch, ecosystem: Ecosystem): Promise<string[] | null> {
  return scopeOf(await suiteFor(search, ecosystem)).only;
}
