import type { Ecosystem, Plan } from '../../../ecosystems/ecosystem.ts';
import { planWith } from '../../../ecosystems/shared/recipe-search.ts';
import { rootLayers } from '../../../core/image/layers.ts';
import type { Model } from '../../../core/models/config.ts';
import { accountOf, bareEcosystem, installingBrief, type Installation } from '../../../core/models/installing.ts';
import { WORKDIR } from '../../../core/image/recipe.ts';
import { Fault } from '../../../core/domain/errors.ts';
import { lastLines, oneLine } from '../../../core/util/text.ts';
import { inFolder } from '../../../clients/sandbox/archive.ts';
import { openSandbox } from '../../../clients/docker/exec.ts';
import { runCommand } from '../../../clients/sandbox/workspace.ts';
import { snapshotOf } from '../../../clients/git/snapshot.ts';
import { converse, type Refusal } from '../agent/agent.ts';
import { withShell } from '../agent/shell.ts';
import type { Workbench } from '../../context.ts';
import { buildLayers } from './images.ts';
import { tryRung, widestScope, type Passed, type Site } from './trial.ts';

/** Gives the environment that a model's recipe made, or else a sentence that says how its work ended. */
export async function askInstaller(site: Site, model: Model): Promise<Passed | string> {
  const { bench, project, ecosystem, repairs, misses } = site;
  const derived = ecosystem && (await planWith(ecosystem, project, repairs, await widestScope(site, ecosystem)));
  const recipe = derived && 'recipe' in derived ? derived.recipe : undefined;
  const outcome = await withShell(
    bench,
    () => openSource(bench),
    (shell) =>
      converse(bench, {
        ...{ role: 'installer', model, shell, occasion: `attempt ${bench.candidate.attempt}` },
        brief: installingBrief(recipe, misses, bench.change.testFiles),
        async check({ recipe: proposal, reasoning }): Promise<{ result: Passed | string } | Refusal> {
          if (!proposal) return { result: `the installer, ${model.model}, gave up: ${oneLine(reasoning)}` };
          const tried = await tryInstallation(site, { model: model.model, proposal }, `written by ${model.model}`);
          return 'outcome' in tried ? { result: tried } : tried;
        },
      }),
  );
  if ('result' in outcome) return outcome.result;
  return oneLine(`the installer, ${model.model}, ended in ${outcome.silence}: ${outcome.detail}`);
}

/** A model's recipe takes the same clean build, and the same proof, as any other. */
export async function tryInstallation(
  site: Site,
  installation: Installation,
  origin: string,
): Promise<Passed | Refusal> {
  const { toolchainPackage, ...parts } = installation.proposal;
  const ecosystem: Ecosystem | undefined = toolchainPackage ? bareEcosystem(toolchainPackage) : site.ecosystem;
  if (!ecosystem) return { problem: 'No rule covers this repository, so give a toolchainPackage.' };
  const changes = { parts, source: `the model ${installation.model}` };
  const plan = await planWith(ecosystem, site.project, site.repairs, await widestScope(site, ecosystem), changes);
  if (!('recipe' in plan))
    return { problem: `There is no recipe to change (${plan.detail}). Give a toolchainPackage.` };

  const flags: Plan['flags'] = [...plan.flags, 'model-written-recipe'];
  const result = await tryRung(site, ecosystem, { ...plan, flags, origin, repairs: site.repairs, installation });
  return 'outcome' in result ? result : { problem: accountOf(result) };
}

/** The base commit on the root image. It has no network, as a build's holds logins that no model may read. */
async function openSource(bench: Workbench) {
  const { engine, config, change, signal } = bench;
  const root = await buildLayers(bench, rootLayers(engine.baseImage));
  if ('failed' in root) throw new Fault('registry-error', `the root image: ${oneLine(lastLines(root.log, 5))}`);
  const source = await snapshotOf({ git: await bench.git(), commit: change.baseCommit }, [], 'quick', signal);
  const sandbox = await openSandbox(engine, root.image.id, config.tests);
  try {
    await sandbox.copyIn(inFolder(`.${WORKDIR}/.git`, source));
    await runCommand(sandbox, 'git reset --quiet --hard', { ...config.tests, signal });
    return sandbox;
  } catch (error) {
    await sandbox.remove();
    throw error;
  }
}
