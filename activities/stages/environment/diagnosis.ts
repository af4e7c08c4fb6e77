import { readTree } from '../../../clients/git/tree.ts';
import { Fault } from '../../../core/domain/errors.ts';
import type { Cause } from '../../../core/domain/vocabulary.ts';
import type { Layer } from '../../../core/image/layers.ts';
import { ONLINE } from '../../../core/image/network/build-files.ts';
import type { Recipe } from '../../../core/image/recipe.ts';
import { shellWords } from '../../../core/util/shell.ts';
import { lastLines, oneLine } from '../../../core/util/text.ts';
import type { Ecosystem, Failure } from '../../../ecosystems/ecosystem.ts';
import { uninstallable } from '../../../ecosystems/shared/debian-packages.ts';
import { filesNotFound, lastStepOf } from '../../../ecosystems/shared/failure-log.ts';
import { opensslRepairs } from '../../../ecosystems/shared/old-openssl.ts';
import type { Diagnosis } from '../../../ecosystems/shared/recipe-search.ts';
import { servicesOf } from '../../../ecosystems/shared/services/repairs.ts';
import { failsToLoadOffline, outOfReach, wantedServices } from '../../../ecosystems/shared/services/wanted.ts';
import { needsIn } from '../../../ecosystems/shared/system-needs.ts';
import type { ContainerContext } from '../../context.ts';
import { taskLayers, type FailedLayer } from './images.ts';
import { findSystemPackages } from './system-packages.ts';

const NO_SUCH_TOOLCHAIN = /does not exist \(perhaps a typo|nothing provides|Could not solve for environment/;
const INDEX_NOT_FETCHED =
  /Failed to fetch|Failed to retrieve repodata|Download error|Transfer finalized, status: [45]|Subdir .* not loaded/;

/** Why a build failed. Throws a fault instead if the registries, and not the recipe, are to blame. */
export async function diagnoseBuild(
  ctx: ContainerContext,
  ecosystem: Ecosystem,
  recipe: Recipe,
  { layer, outcome, log }: FailedLayer,
): Promise<Diagnosis> {
  const { heading, output } = lastStepOf(log);
  const isOurStep = /micromamba (create|install)|apt-get install/.test(heading);
  if (layer.name === 'root' || (isOurStep && INDEX_NOT_FETCHED.test(output))) throw registryFault(layer, output);
  const unavailable = isOurStep ? uninstallable(output, recipe.systemPackages) : [];
  if (layer.name === 'toolchain' && isOurStep && (NO_SUCH_TOOLCHAIN.test(output) || unavailable.length > 0)) {
    return { cause: 'toolchain-unavailable', suggestions: [] };
  }
  if (layer.name === 'services') return { cause: 'service-failed', suggestions: [] };
  if (unavailable.length > 0) {
    return { cause: 'system-package-unavailable', suggestions: unavailable.map((name) => `leave-out ${name}`) };
  }

  const failure = { at: layer.name, log: output };
  const overLimit = outcome === 'timeout' ? 'build-timeout' : 'build-too-large';
  const cause = outcome === 'failed' ? ecosystem.diagnose(failure) : overLimit;
  if (cause === 'registry-error' || (layer.name === 'toolchain' && cause !== 'toolchain-unavailable'))
    throw registryFault(layer, output);
  // Tools word a registry's failure in too many ways to match, so it is tested directly. Task layers fetch packages
  // too.
  await checkRegistry(ctx, ecosystem, recipe, layer);
  const lacksFile = outcome === 'failed' && filesNotFound(log, recipe.missingFiles).length > 0;
  return withSuggestions(ctx, ecosystem, recipe, failure, lacksFile ? 'missing-file' : cause);
}

/** Why an image ran no tests. `otherwise` is the cause if the log shows none. */
export async function diagnoseTests(
  ctx: ContainerContext,
  ecosystem: Ecosystem,
  recipe: Recipe,
  log: string,
  otherwise: Cause,
): Promise<Diagnosis> {
  const failure = { at: 'tests', log } as const;
  const services = await servicesWantedIn(ctx, recipe, log);
  // Tests that cannot reach their server print all kinds of errors, so nothing else is read until they can.
  if (services.length > 0) {
    return { cause: otherwise === 'new-tests-skipped' ? otherwise : 'needs-service', suggestions: services };
  }
  if (otherwise === 'tests-cut-short') return { cause: otherwise, suggestions: [] };
  // The test results already show this cause, so the log is read only for repairs.
  if (otherwise === 'new-tests-skipped') {
    return { ...(await withSuggestions(ctx, ecosystem, recipe, failure, otherwise)), cause: otherwise };
  }
  const found = ecosystem.diagnose(failure);
  // Tests have no network, so nothing that they print about it is the registry's fault.
  const isUnexplained = found === 'registry-error' || found === 'no-passing-tests';
  const lacking = outOfReach(log);
  // Tools call remote hosts in passing, so that explains only tests that failed, as they ran or as they were loaded.
  const haveFailed = otherwise === 'own-tests-fail' || otherwise === 'most-tests-fail' || failsToLoadOffline(log);
  const explained = lacking === 'unsupported-service' || haveFailed ? lacking : undefined;
  return withSuggestions(ctx, ecosystem, recipe, failure, isUnexplained ? (explained ?? otherwise) : found);
}

/** The repairs that would give the tests a service that their log shows them to miss. */
export async function servicesWantedIn(ctx: ContainerContext, { services }: Recipe, log: string): Promise<string[]> {
  const git = await ctx.git();
  const { baseCommit, resultCommit } = ctx.change;
  const trees = { base: await readTree(git, baseCommit), merged: await readTree(git, resultCommit) };
  return wantedServices(log, await servicesOf(trees), services);
}

async function withSuggestions(
  ctx: ContainerContext,
  ecosystem: Ecosystem,
  { systemPackages, toolchain }: Recipe,
  failure: Failure,
  cause: Cause,
): Promise<Diagnosis> {
  const installed = [...systemPackages, ...(toolchain.tools ?? [])];
  const missing = await findSystemPackages(ctx, needsIn(failure.log), installed);
  const suggestions = [...missing.map((name) => `install ${name}`), ...repairsNamedBy(failure, ecosystem)];
  return { cause: missing.length > 0 ? 'missing-system-package' : cause, suggestions };
}

/** The repairs that a log asks for, other than services and system packages, which take a look-up. */
export function repairsNamedBy(failure: Failure, ecosystem: Ecosystem | undefined): string[] {
  return [...opensslRepairs(failure.log), ...(ecosystem?.suggest?.(failure) ?? [])];
}

async function checkRegistry(ctx: ContainerContext, ecosystem: Ecosystem, recipe: Recipe, failed: Layer) {
  const registryCheck = recipe.registry
    ? shellWords('curl', '-fsSL', '-o', '/dev/null', recipe.registry)
    : ecosystem.registryCheck;
  const image = taskLayers(ctx, recipe).findLast(({ name }) => name === 'toolchain')?.tag;
  if (!image || !registryCheck) return;
  const limits = { ...ctx.config.tests, timeoutSeconds: 120 };
  const command = [...ONLINE, 'bash', '-c', registryCheck];
  const check = await ctx.sandbox.run({ image, command, network: 'build', limits }, ctx.signal);
  if (check.exitCode !== 0) throw registryFault(failed, check.log);
}

function registryFault({ name }: Layer, log: string): Fault {
  return new Fault('registry-error', `the ${name} layer could not get its packages: ${oneLine(lastLines(log, 6))}`);
}
