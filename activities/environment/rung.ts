import type { Ecosystem, Project } from '../../core/ecosystems/ecosystem.ts';
import { suiteOf } from '../../core/ecosystems/index.ts';
import type { Diagnosis, Rung } from '../../core/ecosystems/ladder.ts';
import { dependencyLayerOf } from '../../core/layers.ts';
import type { Installation } from '../../core/models/installing.ts';
import { summaryOf } from '../../core/run-summary.ts';
import { scopesFor } from '../../core/scope.ts';
import { abridged } from '../../core/text.ts';
import type { Cause } from '../../core/vocabulary.ts';
import { findBuild, findFailedLayer, saveBlobs, saveBuild } from '../../prisma/store/attempts.ts';
import type { StageResult } from '../../prisma/store/candidates.ts';
import type { Workbench } from '../workbench.ts';
import { diagnoseBuild, diagnoseTests } from './diagnosis.ts';
import { buildTaskImage, taskLayers } from './images.ts';
import { probe } from './probe.ts';

/** A recipe that did not work. With no failed layer, it built but ran no tests. */
export interface Miss extends Diagnosis {
  origin: string;
  failedLayer: string | null;
  log: string;
}

/** One candidate on its way up the ladder. */
export interface Site {
  bench: Workbench;
  project: Project;
  /** Undefined if no rule covers the project. */
  ecosystem: Ecosystem | undefined;
  /** Repairs that are known to be needed before anything is built. */
  repairs: string[];
  misses: Miss[];
}

export type Passed = Extract<StageResult, { outcome: 'passed' }>;
type Tried = Rung & { installation?: Installation };

export function scopesOf({ bench, project }: Site, ecosystem: Ecosystem) {
  const { nearest } = bench.candidate.lead ?? {};
  const suite = suiteOf(ecosystem, project, bench.config.tests.suiteBudgetSeconds);
  // A retry may come with a larger budget, so it measures afresh.
  const widest = nearest?.ecosystem === ecosystem.name && bench.candidate.attempt === 1 ? nearest.level : undefined;
  return scopesFor(project.testFiles, { ...suite, widest });
}

/** Builds a recipe and proves it, unless this attempt already has. A miss is added to the site's. */
export async function tryRung(site: Site, ecosystem: Ecosystem, rung: Tried): Promise<Passed | Miss> {
  const result = await build(site, ecosystem, rung);
  if ('outcome' in result) return result;
  const miss = { ...result, origin: rung.origin };
  site.misses.push(miss);
  return miss;
}

async function build(site: Site, ecosystem: Ecosystem, rung: Tried): Promise<Passed | Omit<Miss, 'origin'>> {
  const { bench } = site;
  const { db, candidate } = bench;
  const { recipe, origin, repairs, installation } = rung;
  const number = site.misses.length + 1;
  const stored = await findBuild(db, candidate, number);
  if (stored?.cause) return { ...stored, cause: stored.cause };

  const started = Date.now();
  const layers = taskLayers(bench, recipe);
  async function record<T extends Omit<Miss, 'cause' | 'origin'> & { cause: Cause | null }>(outcome: T): Promise<T> {
    const { cause, suggestions, failedLayer, log } = outcome;
    const layer = dependencyLayerOf(layers);
    const key = { candidateId: candidate.id, attempt: candidate.attempt, rung: number };
    const tried = { origin, recipe, repairs, installation, layer, durationMs: Date.now() - started };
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

  const { fault, run } = await probe(bench, recipe, built.image, scopesOf(site, ecosystem));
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
