import { posix } from 'node:path';
import type { RecipeOverride } from '../../../core/domain/collections/config.ts';
import { CAUSES, type Cause } from '../../../core/domain/vocabulary.ts';
import { abridged, plural } from '../../../core/util/text.ts';
import type { NoPlan, Project } from '../../../ecosystems/ecosystem.ts';
import { chooseEcosystem } from '../../../ecosystems/index.ts';
import { filesNotFound, foldersInErrors } from '../../../ecosystems/shared/failure-log.ts';
import type { Need } from '../../../ecosystems/shared/system-needs.ts';
import { withOwnCommandIfNeeded } from '../../../ecosystems/shared/watch/watcher.ts';
import type { StageResult } from '../../../prisma/store/candidates.ts';
import type { ContainerContext } from '../../context.ts';
import { isInDoubt, searchByWatching } from './hidden-runner.ts';
import { askInstaller, tryInstallation } from './installer.ts';
import { findOverride } from './override.ts';
import { readProject } from './project.ts';
import { widestScope, type FailedTrial, type RecipeSearch } from './search.ts';
import { findSystemPackages } from './system-packages.ts';
import { runTrials } from './trial.ts';

/** Searches for a recipe in whose image a candidate's tests run. */
export async function findEnvironment(ctx: ContainerContext): Promise<StageResult> {
  const project = await readProject(ctx);
  const found = await findOverride(ctx);
  if ('problem' in found) {
    return { outcome: 'rejected', reason: 'build-failed', cause: 'invalid-override', evidence: [found.problem] };
  }
  const { override } = found;
  const ecosystem = chooseEcosystem(project);
  const repairs = ecosystem ? await packagesForMissingSubmodules(ctx, project) : [];
  const search: RecipeSearch = {
    ctx,
    project,
    ecosystem,
    repairs,
    failures: [],
    notes: [],
    suites: new Map(),
    timings: new Map(),
  };

  const { nearest } = ctx.candidate.recipeHint ?? {};
  if (nearest?.installation && !override) {
    const borrowed = await tryInstallation(search, nearest.installation, `as for the nearest commit, ${nearest.id}`);
    if ('outcome' in borrowed) return borrowed;
  }
  const byRules = await searchByRules(search, override);
  const { installer } = ctx.config.models;
  if (byRules.outcome === 'passed' || !installer) return byRules;
  const byModel = await askInstaller(search, installer);
  return 'problem' in byModel ? { ...byRules, evidence: [...byRules.evidence, byModel.problem] } : byModel;
}

async function searchByRules(search: RecipeSearch, override: RecipeOverride | undefined): Promise<StageResult> {
  const { ctx, project, ecosystem, repairs } = search;
  if (!ecosystem) {
    const evidence = [`no supported build system covers ${abridged(project.testFiles)}`];
    return { outcome: 'rejected', reason: 'unsupported-ecosystem', evidence };
  }
  const { nearest } = ctx.candidate.recipeHint ?? {};
  const start = { override, nearest, only: await widestScope(search, ecosystem), repairs };
  const triedBefore = search.failures.length;
  let mayWatch = !override?.tests && ecosystem.watcher !== undefined;
  const found = await runTrials(
    search,
    await withOwnCommandIfNeeded(ecosystem, project),
    start,
    async (trial, result) => {
      if (!mayWatch || !(await isInDoubt(search, result))) return undefined;
      mayWatch = false;
      return searchByWatching(search, ecosystem, start, trial);
    },
  );
  if (found && 'outcome' in found) return found;
  const rejection = rejectionFor(project, search.failures.slice(triedBefore), found);
  const { missingFiles = [] } = project;
  // Tests that read their data from a submodule seldom name it when they fail.
  const empty =
    rejection.outcome === 'rejected' && rejection.cause === 'missing-submodule' ? [] : project.submodules.missing;
  const lacking = [
    ...(missingFiles.length > 0 ? [`the git copy lacks ${abridged(missingFiles)}`] : []),
    ...(empty.length > 0 ? [`these submodules could not be had, and are empty: ${abridged(empty)}`] : []),
  ];
  return { ...rejection, evidence: [...rejection.evidence, ...search.notes, ...lacking] };
}

/** These are no side effects of a guess, and say more than the failures that were got past on the way to them. */
const CERTAIN: readonly Cause[] = ['new-tests-skipped', 'missing-file', 'needs-network', 'package-left-out'];

/** `noPlan` is set if not even a first recipe could be derived. */
function rejectionFor(project: Project, failures: readonly FailedTrial[], noPlan: NoPlan | undefined): StageResult {
  const leak = failures.find(({ cause }) => cause === 'image-holds-answer');
  if (leak) return { outcome: 'rejected', reason: 'image-holds-answer', cause: leak.cause, evidence: [leak.log] };

  // Report the first failure that no repair followed from. Those before it were repaired, and those after it are
  // guesses, which often fail for reasons of their own.
  const unrepaired = failures.filter(({ suggestions }, i) => suggestions.length === 0 || i === failures.length - 1);
  const certain = failures.findLast(({ cause }) => CERTAIN.includes(cause));
  const best = certain ?? unrepaired.find(({ failedLayer }) => failedLayer === null) ?? unrepaired[0];
  const submodules = foldersInErrors(best?.log ?? '', project.submodules.missing);
  const lacksFile = filesNotFound(best?.log ?? '', project.missingFiles).length > 0;
  const lacking = submodules.length > 0 ? 'missing-submodule' : lacksFile ? 'missing-file' : undefined;
  const cause = lacking ?? best?.cause ?? noPlan?.cause ?? 'unknown';
  const advice = `check out ${abridged(submodules)} in a git folder, and collect from that folder`;
  return {
    outcome: 'rejected',
    reason: best?.failedLayer || cause === 'invalid-manifest' ? 'build-failed' : 'no-tests-found',
    cause,
    evidence: noPlan
      ? [noPlan.detail]
      : [CAUSES[cause], ...(submodules.length > 0 ? [advice] : []), `${plural(failures.length, 'recipe')} tried`],
  };
}

/** A build that bundles a library as a submodule often falls back on the system's copy if the submodule is empty. */
async function packagesForMissingSubmodules(ctx: ContainerContext, { submodules }: Project): Promise<string[]> {
  const needs = submodules.missing.map((path): Need => ({ kind: 'pkg-config', name: posix.basename(path) }));
  return (await findSystemPackages(ctx, needs)).map((name) => `install ${name}`);
}
