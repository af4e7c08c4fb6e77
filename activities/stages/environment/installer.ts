import { snapshotOf } from '../../../clients/git/snapshot.ts';
import { inFolder } from '../../../clients/sandbox/archive.ts';
import { runCommand } from '../../../clients/sandbox/workspace.ts';
import { leaveOutCommand } from '../../../core/image/layers.ts';
import { WORKDIR } from '../../../core/image/recipe.ts';
import type { Model } from '../../../core/models/config.ts';
import { describeFailure, installingBrief, type Installation } from '../../../core/models/installing.ts';
import { oneLine } from '../../../core/util/text.ts';
import type { Ecosystem, Plan, Project } from '../../../ecosystems/ecosystem.ts';
import { bareEcosystem } from '../../../ecosystems/shared/bare.ts';
import { planWith } from '../../../ecosystems/shared/recipe-search.ts';
import type { ContainerContext } from '../../context.ts';
import { converse, type Problem } from '../agent/agent.ts';
import { withShell } from '../agent/shell.ts';
import { rootImage } from './images.ts';
import { widestScope, type Passed, type RecipeSearch } from './search.ts';
import { runTrial } from './trial.ts';

/** Has a model write a recipe. Returns the environment that it made, or how the model's work ended. */
export async function askInstaller(search: RecipeSearch, model: Model): Promise<Passed | Problem> {
  const { ctx, project, ecosystem, repairs, failures } = search;
  const derived = ecosystem && (await planWith(ecosystem, project, repairs, await widestScope(search, ecosystem)));
  const recipe = derived && 'recipe' in derived ? derived.recipe : undefined;
  const outcome = await withShell(
    ctx,
    () => openSource(ctx, project),
    (shell) =>
      converse(ctx, {
        role: 'installer',
        model,
        shell,
        occasion: `attempt ${ctx.candidate.attempt}`,
        brief: installingBrief(recipe, failures, ctx.change.testFiles),
        async check({ recipe: proposal, reasoning }): Promise<{ result: Passed | Problem } | Problem> {
          if (!proposal) {
            return { result: { problem: `the installer, ${model.model}, gave up: ${oneLine(reasoning)}` } };
          }
          const tried = await tryInstallation(search, { model: model.model, proposal }, `written by ${model.model}`);
          return 'outcome' in tried ? { result: tried } : tried;
        },
      }),
  );
  if ('result' in outcome) return outcome.result;
  return { problem: oneLine(`the installer, ${model.model}, ended in ${outcome.silence}: ${outcome.detail}`) };
}

/** A model's recipe is built from scratch and checked like any other. */
export async function tryInstallation(
  search: RecipeSearch,
  installation: Installation,
  origin: string,
): Promise<Passed | Problem> {
  const { toolchainPackage, ...parts } = installation.proposal;
  const ecosystem: Ecosystem | undefined = toolchainPackage ? bareEcosystem(toolchainPackage) : search.ecosystem;
  if (!ecosystem) return { problem: 'No rule covers this repository, so give a toolchainPackage.' };
  const changes = { parts, source: `the model ${installation.model}` };
  const plan = await planWith(ecosystem, search.project, search.repairs, await widestScope(search, ecosystem), changes);
  if (!('recipe' in plan))
    return { problem: `There is no recipe to change (${plan.detail}). Give a toolchainPackage.` };

  const flags: Plan['flags'] = [...plan.flags, 'model-written-recipe'];
  const result = await runTrial(search, ecosystem, { ...plan, flags, origin, repairs: search.repairs, installation });
  return 'outcome' in result ? result : { problem: describeFailure(result) };
}

/**
 * A container with the base commit on the root image. It has no network, as a build's network settings hold logins
 * that no model may read.
 */
async function openSource(ctx: ContainerContext, { missingFiles = [] }: Project) {
  const { sandbox, config, change, signal } = ctx;
  const root = await rootImage(ctx);
  const source = await snapshotOf({ git: await ctx.git(), commit: change.baseCommit }, [], 'quick', signal);
  const container = await sandbox.open(root.id, config.tests);
  try {
    await container.copyIn(inFolder(`.${WORKDIR}/.git`, source));
    const leaveOut = missingFiles.length > 0 ? [leaveOutCommand(missingFiles)] : [];
    await runCommand(container, [...leaveOut, 'git reset --quiet --hard'].join(' && '), { ...config.tests, signal });
    return container;
  } catch (error) {
    await container.remove();
    throw error;
  }
}
