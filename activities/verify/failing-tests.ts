// Decides whether the tests that fail even with the fix are the recipe's fault.
import { KIND_FACTS } from '../../core/domain/kinds.ts';
import type { Cause } from '../../core/domain/vocabulary.ts';
import { isCutShort, touchedUnits } from '../../core/grading/run-summary.ts';
import { countOf, crashedAfterTouched, isFailing, mostFail, shortfallOf } from '../../core/grading/shortfall.ts';
import { ECOSYSTEMS } from '../../ecosystems/index.ts';
import { markedUsable } from '../../ecosystems/shared/failure-log.ts';
import { needsIn } from '../../ecosystems/shared/system-needs.ts';
import type { Run } from '../../prisma/store/attempts.ts';
import type { ContainerContext } from '../context.ts';
import type { Setting } from '../runs/run-grader.ts';
import { repairsNamedBy, servicesWantedIn } from '../stages/environment/diagnosis.ts';
import type { Probe } from './probe.ts';
import { firstRun } from './test-run.ts';

/** A service brings tests that may be slow or flaky, so it is not added for fewer than this share, far from the change. */
const LEAST_SHARE = 0.1;

/** The recipe can stand, but the search should first try a repair. */
function usable({ recipe }: Setting, fix: Run, fault: Cause, score: number): Probe {
  return recipe.toleratesFailures ? { run: fix } : { run: { ...fix, log: markedUsable(fix.log, score) }, fault };
}

/** Tests may wait for a server until their time is up, or take too long once they have it. */
export async function probeCutShort(ctx: ContainerContext, setting: Setting, fix: Run): Promise<Probe> {
  const isOpen = setting.recipe.services ?? (await servicesWantedIn(ctx, setting.recipe, fix.log)).length > 0;
  return isOpen ? usable(setting, fix, 'tests-cut-short', 0) : { run: fix };
}

/** For an image in which tests load, and some pass. */
export async function probeFailures(ctx: ContainerContext, setting: Setting, fix: Run): Promise<Probe> {
  const probe = await judgeFailures(ctx, setting, fix);
  // The touched tests may pass under a command of their own, while the one for the rest of the suite does not start.
  const lostTheRest = setting.recipe.tests.length > 1 && crashedAfterTouched(fix.result, ctx.change.testFiles);
  const passed = countOf(fix.result.files, 'pass');
  return lostTheRest && !probe.fault ? usable(setting, fix, 'tests-not-run', passed) : probe;
}

async function judgeFailures(ctx: ContainerContext, setting: Setting, fix: Run): Promise<Probe> {
  const { result, log } = fix;
  const { recipe } = setting;
  const touched = touchedUnits(result, ctx.change.testFiles);
  const passed = countOf(result.files, 'pass');
  const others =
    result.files.filter(({ status }) => status !== 'clean').length +
    countOf(result.files, 'fail') +
    countOf(result.files, 'skip');
  const isFailed = mostFail(result) || touched.some(isFailing);
  const matters = isFailed || countOf(touched, 'skip') > 0 || others >= LEAST_SHARE * (others + passed);
  if (!matters) return { run: fix };

  const wantsService = (await servicesWantedIn(ctx, recipe, log)).length > 0;
  if (!isFailed || !KIND_FACTS[ctx.repository.settings.kind].hasOwnTests) {
    return wantsService ? usable(setting, fix, 'needs-service', passed) : { run: fix };
  }

  // The next stage needs these runs too. If one is cut short, it rejects the candidate with that limit as its reason.
  const { result: test } = await firstRun(ctx, setting, 'test');
  const { result: base } = await firstRun(ctx, setting, 'base');
  if (isCutShort(base) || isCutShort(test))
    return wantsService ? usable(setting, fix, 'needs-service', 0) : { run: fix };
  const shortfall = shortfallOf({ base, test, fix: result }, ctx.change.testFiles);
  if (shortfall === 'broken-by-fix') return { run: fix };
  if (shortfall === 'own-tests-fail' || shortfall === 'most-tests-fail') {
    // A row of another tool's dataset goes on to a verdict, which says which of its listed tests fail.
    return ctx.change.statementSource === 'dataset'
      ? usable(setting, fix, shortfall, 0)
      : { run: fix, fault: shortfall };
  }
  if (shortfall === 'unclear') return usable(setting, fix, 'own-tests-fail', 0);

  if (mostFail(result)) return usable(setting, fix, 'most-tests-fail', passed);
  const ecosystem = ECOSYSTEMS.find(({ name }) => name === recipe.ecosystem);
  const suggested = repairsNamedBy({ at: 'tests', log }, ecosystem);
  const isNamed = wantsService || suggested.length + needsIn(log).length > 0;
  return isNamed ? usable(setting, fix, 'own-tests-fail', passed) : { run: fix };
}
