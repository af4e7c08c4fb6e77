import type { Ecosystem, Project } from '../../core/ecosystems/ecosystem.ts';
import { chooseEcosystem, packageOf } from '../../core/ecosystems/index.ts';
import { climb, type Rung } from '../../core/ecosystems/ladder.ts';
import { summaryOf } from '../../core/run-summary.ts';
import { scopesFor, type Scope } from '../../core/scope.ts';
import { abridged, plural } from '../../core/text.ts';
import { CAUSES, type Cause } from '../../core/vocabulary.ts';
import { findBuild, findFailedLayer, saveBlobs, saveBuild } from '../../prisma/store/attempts.ts';
import type { StageResult } from '../../prisma/store/candidates.ts';
import { isoTime, readCommit } from '../git/commits.ts';
import { readTree } from '../git/tree.ts';
import { containerStage, type Workbench } from '../workbench.ts';
import { diagnoseBuild } from './diagnosis.ts';
import { buildLayers, taskLayers } from './images.ts';
import { probe } from './probe.ts';

/** A recipe that did not work. With no failed layer, it built but ran no tests. */
interface Miss {
  cause: Cause;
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
  const paths = new Set(project.base.paths);
  const scopes = scopesFor(project.testFiles, (file) => packageOf(ecosystem, paths, file) ?? '.');
  const { name, key } = bench.repository;
  const override = bench.config.recipes.findLast(({ repo }) => [name.toLowerCase(), key].includes(repo.toLowerCase()));

  const ladder = climb(ecosystem, project, override);
  const misses: Miss[] = [];
  let step = await ladder.next();
  while (!step.done) {
    const result = await tryRung(bench, ecosystem, step.value, scopes);
    if ('outcome' in result) return result;
    misses.push(result);
    step = await ladder.next(result.cause);
  }

  // The recipe that got furthest says most about what is wrong. Later repairs often fail for reasons of their own.
  const best = misses.find(({ failedLayer }) => failedLayer === null) ?? misses[0];
  const cause = best?.cause ?? step.value?.cause ?? 'unknown';
  return {
    outcome: 'rejected',
    reason: best?.failedLayer || cause === 'invalid-manifest' ? 'build-failed' : 'no-tests-found',
    cause,
    evidence: step.value ? [step.value.detail] : [CAUSES[cause], `${plural(misses.length, 'recipe')} tried`],
  };
});

async function readProject(bench: Workbench): Promise<Project> {
  const git = await bench.git();
  const { baseCommit, resultCommit, testFiles, fixFiles } = bench.change;
  return {
    base: await readTree(git, baseCommit),
    merged: await readTree(git, resultCommit),
    testFiles,
    fixFiles,
    date: bench.candidate.pull.mergedAt ?? (await readCommit(git, resultCommit)).committedAt,
    async lastChanged(paths) {
      const env = { GIT_LITERAL_PATHSPECS: '1' };
      return isoTime(await git.text(['log', '-1', '--format=%ct', baseCommit, '--', ...paths], { env }));
    },
  };
}

async function tryRung(
  bench: Workbench,
  ecosystem: Ecosystem,
  rung: Rung,
  scopes: Scope[],
): Promise<StageResult | Miss> {
  const { db, candidate } = bench;
  const { recipe, origin, number } = rung;
  const stored = await findBuild(db, candidate, number);
  if (stored?.cause) return { ...stored, cause: stored.cause };

  const started = Date.now();
  const layers = taskLayers(bench, recipe);
  async function record<T extends Omit<Miss, 'cause'> & { cause: Cause | null }>(outcome: T): Promise<T> {
    const { cause, failedLayer, log } = outcome;
    const layer = layers.find(({ name }) => name === 'dependencies')?.tag ?? '';
    const key = { candidateId: candidate.id, attempt: candidate.attempt, rung: number };
    await saveBuild(db, { ...key, origin, recipe, layer, cause, failedLayer, log, durationMs: Date.now() - started });
    return outcome;
  }

  const known = await findFailedLayer(
    db,
    candidate,
    layers.map(({ tag }) => tag),
  );
  if (known?.cause) return record({ ...known, cause: known.cause });

  await saveBlobs(db, rung.contents);
  const built = await buildLayers(bench, recipe);
  if ('failed' in built) {
    const cause = await diagnoseBuild(bench, ecosystem, layers, built.failed);
    return record({ cause, failedLayer: built.failed.layer.tag, log: built.log });
  }

  const { works, run } = await probe(bench, recipe, built.image, scopes);
  if (!works) {
    const found = ecosystem.diagnose({ at: 'tests', log: run.log });
    const cause = found === 'registry-error' ? 'no-passing-tests' : found;
    return record({ cause, failedLayer: null, log: `${built.log}== tests in the ${run.state} state\n${run.log}` });
  }
  await record({ cause: null, failedLayer: null, log: built.log });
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
