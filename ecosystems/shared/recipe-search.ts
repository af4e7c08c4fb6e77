import type { RecipeOverride } from '../../core/domain/collections/config.ts';
import type { Cause } from '../../core/domain/vocabulary.ts';
import type { Recipe } from '../../core/image/recipe.ts';
import type { RecipeHint } from '../../core/image/recipe-hint.ts';
import { abridged, unique, without } from '../../core/util/text.ts';
import type { Ecosystem, NoPlan, Plan, Project } from '../ecosystem.ts';
import { changedPlan } from './changed-plan.ts';
import { scoreIn, signatureOf } from './failure-log.ts';
import { choicesFor, isService, type Choice, type Diagnosis } from './repair-choices.ts';

export type { Diagnosis };

const MAX_TRIALS = 20;
/** Of the repairs that no log asked for by name. */
const MAX_UNNAMED = 8;
const MAX_GUESSES = 5;
const MAX_IMPROVEMENTS = 2;
/** Guessing ends once this many repairs in a row have left the failure as it was. */
const MAX_FRUITLESS = 2;

const OVER_TIME: readonly Cause[] = ['build-timeout', 'tests-cut-short'];

export interface Trial extends Plan {
  origin: string;
  repairs: string[];
}

interface FailedTrial {
  trial: Trial;
  diagnosis: Diagnosis;
  /** For a repair: what it added, and to which recipe. */
  choice?: Choice;
  from?: FailedTrial;
}

export interface Start {
  override?: RecipeOverride;
  nearest?: RecipeHint['nearest'];
  only?: string[] | null;
  /** Repairs that are known to be needed before anything is built. */
  repairs?: string[];
  /** Where the first recipe comes from, if it is not simply derived. */
  origin?: string;
}

/**
 * Yields recipes to try, and is sent the diagnosis of each one's failure. Repairs add up, and one that would change
 * nothing is passed over. If a recipe was usable and no repair made it whole, it comes once more at the end, and
 * tolerates its failing tests. Returns a `NoPlan` if there is not even a first recipe.
 */
export async function* searchRecipes(
  ecosystem: Ecosystem,
  project: Project,
  { override, nearest, only, repairs: known = [], origin: first = override ? 'override' : 'derived' }: Start = {},
): AsyncGenerator<Trial, NoPlan | undefined, Diagnosis> {
  const { repo: _repo, from: _from, to: _to, ...parts }: Partial<RecipeOverride> = override ?? {};
  const derive = (repairs: string[]) =>
    changedPlan(ecosystem, project, repairs, only, override && { parts, source: 'config file' });

  const failures: FailedTrial[] = [];
  async function untried(repairs: string[], origin: string): Promise<Trial | undefined> {
    const plan = await derive(repairs);
    if (!('recipe' in plan) || failures.some(({ trial }) => keyOf(trial.recipe) === keyOf(plan.recipe)))
      return undefined;
    return { ...plan, origin, repairs };
  }

  async function repaired(from: FailedTrial, choices: Choice[]): Promise<Omit<FailedTrial, 'diagnosis'> | undefined> {
    const { repairs } = from.trial;
    for (const { names: all, reason } of choices.filter((choice) => isWorthTrying(choice, failures, ecosystem))) {
      const names = without(all, repairs);
      const trial = await untried([...repairs, ...names], `repair ${abridged(names)}, after ${from.diagnosis.cause}`);
      if (trial) return { trial, choice: { names, reason }, from };
    }
    return undefined;
  }

  const plan = await derive(known);
  if (!('recipe' in plan)) return plan;
  const starts = [{ repairs: known, origin: first }];
  if (nearest?.ecosystem === ecosystem.name && nearest.repairs.some((name) => !known.includes(name))) {
    const repairs = unique([...known, ...nearest.repairs]);
    starts.splice(override ? 1 : 0, 0, { repairs, origin: `as for the nearest commit, ${nearest.id}` });
  }

  // Repairs build on this commit's own recipe, since those borrowed from the nearest commit may be what is wrong.
  let last: FailedTrial | undefined;
  for (const { repairs, origin } of starts) {
    const trial = await untried(repairs, origin);
    if (!trial) continue;
    const failure = { trial, diagnosis: yield trial };
    failures.push(failure);
    if (!last || repairs === known) last = failure;
  }
  // Once a recipe is usable, or fails only because tests are skipped, the search goes back to it whenever a repair
  // breaks something else, unless the log of that failure suggests a fix.
  let onlySkips: FailedTrial | undefined;
  while (last && failures.length < MAX_TRIALS) {
    const { cause, suggestions }: Diagnosis = last.diagnosis;
    if (cause === 'new-tests-skipped') onlySkips = last;
    const from: FailedTrial = bestUsable(failures) ?? onlySkips ?? last;
    const next: Omit<FailedTrial, 'diagnosis'> | undefined =
      (from === last ? undefined : await repaired(last, [{ names: suggestions, reason: 'named' }])) ??
      (await repaired(from, await choicesFor(ecosystem, project, from.diagnosis)));
    if (!next) break;
    const failure: FailedTrial = { ...next, diagnosis: yield next.trial };
    failures.push(failure);
    last = isNeedlessService(failure) ? failure.from : failure;
  }

  const usable = bestUsable(failures)?.trial;
  if (usable) yield { ...tolerant(usable), origin: `${usable.origin}, as no further repair helped` };
  return undefined;
}

/** A recipe for a caller that has no search to fall back on. With changes, it stands even if many of its tests fail. */
export async function planWith(...given: Parameters<typeof changedPlan>): Promise<Plan | NoPlan> {
  const plan = await changedPlan(...given);
  const [, , , , changes] = given;
  return changes && 'recipe' in plan ? tolerant(plan) : plan;
}

function tolerant<T extends Plan>(plan: T): T {
  return { ...plan, recipe: { ...plan.recipe, toleratesFailures: true } };
}

function keyOf(recipe: Recipe): string {
  return JSON.stringify({ ...recipe, evidence: [] });
}

/** The first of those with the highest score, so that a repair which did not help is not kept. */
function bestUsable(failures: readonly FailedTrial[]): FailedTrial | undefined {
  const scoreOf = ({ diagnosis }: FailedTrial) => scoreIn(diagnosis.log) ?? -1;
  return failures.filter((failure) => scoreOf(failure) >= 0).sort((a, b) => scoreOf(b) - scoreOf(a))[0];
}

function leftTheSame({ diagnosis: { cause, log }, from }: FailedTrial): boolean {
  const before = from?.diagnosis;
  if (log === undefined || before?.log === undefined || cause !== before.cause) return false;
  const signature = signatureOf(log);
  return signature !== '' && signature === signatureOf(before.log);
}

/** An image gets no service that its tests do not use. */
function isNeedlessService(failure: FailedTrial): boolean {
  const isBroken = failure.diagnosis.cause === 'service-failed';
  return failure.choice?.names.every(isService) === true && (isBroken || leftTheSame(failure));
}

function isWorthTrying({ names, reason }: Choice, failures: readonly FailedTrial[], ecosystem: Ecosystem): boolean {
  if (reason === 'named') {
    // Had it improved a recipe that gives a task, it would be part of the best one.
    const tried = failures.flatMap(({ choice, from }) => (scoreIn(from?.diagnosis.log) ? (choice?.names ?? []) : []));
    return without(names, tried).length > 0;
  }
  const count = (...reasons: Choice['reason'][]) =>
    failures.filter(({ choice }) => choice && reasons.includes(choice.reason)).length;
  // A recipe that already gives a task is worth little more time.
  if (failures.some(({ diagnosis }) => scoreIn(diagnosis.log))) {
    return reason === 'remedy' && count('remedy') < MAX_IMPROVEMENTS;
  }
  if (count('remedy', 'guess') >= MAX_UNNAMED) return false;
  if (reason === 'remedy') return true;

  const recent = failures.filter((failure) => !isNeedlessService(failure)).slice(-MAX_FRUITLESS);
  if (count('guess') >= MAX_GUESSES || (recent.length === MAX_FRUITLESS && recent.every(leftTheSame))) return false;
  const wasSlow = failures.some(({ diagnosis }) => OVER_TIME.includes(diagnosis.cause));
  return !wasSlow || without(names, ecosystem.repairs['build-timeout'] ?? []).length === 0;
}
