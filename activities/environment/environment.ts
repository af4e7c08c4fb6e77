import { posix } from 'node:path';
import type { Ecosystem, Project } from '../../core/ecosystems/ecosystem.ts';
import { chooseEcosystem, suiteOf } from '../../core/ecosystems/index.ts';
import { climb, type Diagnosis, type Rung } from '../../core/ecosystems/ladder.ts';
import type { Need } from '../../core/ecosystems/system-needs.ts';
import { dependencyLayerOf } from '../../core/layers.ts';
import { summaryOf } from '../../core/run-summary.ts';
import { scopesFor, type Scope } from '../../core/scope.ts';
import { abridged, plural } from '../../core/text.ts';
import { CAUSES, type Cause } from '../../core/vocabulary.ts';
import { findBuild, findFailedLayer, saveBlobs, saveBuild } from '../../prisma/store/attempts.ts';
import type { StageResult } from '../../prisma/store/candidates.ts';
import { containerStage, type Workbench } from '../workbench.ts';
import { diagnoseBuild, diagnoseTests } from './diagnosis.ts';
import { buildTaskImage, taskLayers } from './images.ts';
import { findOverride } from './override.ts';
import { probe } from './probe.ts';
import { readProject } from './project.ts';
import { findSystemPackages } from './system-packages.ts';

/** A recipe that did not work. With no failed layer, it built but ran no tests. */
interface Miss extends Diagnosis {
  failedLayer: string | null;
  log: string;
}

export const prepareEnvironment = containerStage('environment', async (bench) => {
  const project = await readProject(bench);
  const ecosystem = chooseEcosystem(project);
  if (!ecosystem) {
    const evidence = [`no supported build system covers ${abridged(project.testFiles)}`];
    return { outcome: 'rejected', reason: 'unsupported-ecosystem', evidence };
  }
  const override = await findOverride(bench);
  if (typeof override === 'string') {
    return { outcome: 'rejected', reason: 'build-failed', cause: 'invalid-override', evidence: [override] };
  }

  const { nearest } = bench.candidate.lead ?? {};
  const suite = suiteOf(ecosystem, project, bench.config.tests.suiteBudgetSeconds);
  // A retry may come with a larger budget, so it measures afresh.
  const widest = nearest?.ecosystem === ecosystem.name && bench.candidate.attempt === 1 ? nearest.level : undefined;
  const scopes = scopesFor(project.testFiles, { ...suite, widest });
  const repairs = await standInsForSubmodules(bench, project);

  const ladder = climb(ecosystem, project, { override, nearest, only: scopes[0].only, repairs });
  const misses: Miss[] = [];
  let step = await ladder.next();
  while (!step.done) {
    const result = await tryRung(bench, ecosystem, step.value, scopes);
    if ('outcome' in result) return result;
    misses.push(result);
    step = await ladder.next(result);
  }

  // What a log named has been repaired, and later repairs are guesses that often fail for reasons of their own.
  const unrepaired = misses.filter(({ suggestions }, i) => suggestions.length === 0 || i === misses.length - 1);
  const best = unrepaired.find(({ failedLayer }) => failedLayer === null) ?? unrepaired[0];
  const cause = best?.cause ?? step.value?.cause ?? 'unknown';
  return {
    outcome: 'rejected',
    reason: best?.failedLayer || cause === 'invalid-manifest' ? 'build-failed' : 'no-tests-found',
    cause,
    evidence: step.value ? [step.value.detail] : [CAUSES[cause], `${plural(misses.length, 'recipe')} tried`],
  };
});

/** A build that bundles a library as a submodule will often take the system's where that is empty. */
async function standInsForSubmodules(bench: Workbench, { submodules }: Project): Promise<string[]> {
  const needs = submodules.missing.map((path): Need => ({ kind: 'pkg-config', name: posix.basename(path) }));
  return (await findSystemPackages(bench, needs)).map((name) => `install ${name}`);
}

async function tryRung(
  bench: Workbench,
  ecosystem: Ecosystem,
  rung: Rung,
  scopes: Scope[],
): Promise<StageResult | Miss> {
  const { db, candidate } = bench;
  const { recipe, origin, number, repairs } = rung;
  const stored = await findBuild(db, candidate, number);
  if (stored?.cause) return { ...stored, cause: stored.cause };

  const started = Date.now();
  const layers = taskLayers(bench, recipe);
  async function record<T extends Omit<Miss, 'cause'> & { cause: Cause | null }>(outcome: T): Promise<T> {
    const { cause, suggestions, failedLayer, log } = outcome;
    const layer = dependencyLayerOf(layers);
    const key = { candidateId: candidate.id, attempt: candidate.attempt, rung: number };
    const tried = { origin, recipe, repairs, layer, durationMs: Date.now() - started };
    await saveBuild(db, { ...key, ...tried, cause, suggestions, failedLayer, log });
    return outcome;
  }

  const known = await findFailedLayer(
    db,
    candidate,
    layers.map(({ tag }) => tag),
  );
  if (known?.cause) return record({ ...known, cause: known.cause });

  await saveBlobs(db, rung.contents);
  const built = await buildTaskImage(bench, recipe);
  if ('failed' in built) {
    const diagnosis = await diagnoseBuild(bench, ecosystem, recipe, built.failed);
    return record({ ...diagnosis, failedLayer: built.failed.layer.tag, log: built.log });
  }

  const { fault, run } = await probe(bench, recipe, built.image, scopes);
  if (fault) {
    const diagnosis = await diagnoseTests(bench, ecosystem, recipe, run.log, fault);
    return record({
      ...diagnosis,
      failedLayer: null,
      log: `${built.log}== tests in the ${run.state} state\n${run.log}`,
    });
  }
  await record({ cause: null, suggestions: [], failedLayer: null, log: built.log });
  const { tag: image, architecture } = built.image;
  return {
    outcome: 'passed',
    environment: { recipe, image, architecture, scope: run.scope, flags: rung.flags },
    evidence: [
      ...recipe.evidence.map(({ choice, value, source }) => `${choice}: ${value} (${source})`),
      `image ${image} (${architecture}), from recipe ${number} (${origin})`,
      `scope: ${run.scope.only ? `${run.scope.level} (${abridged(run.scope.only)})` : 'the whole suite'}`,
      `${run.state} state: ${summaryOf(run.result)}`,
    ],
  };
}
