import { UsageError } from '../../core/domain/errors.ts';
import { asCandidateId } from '../../core/domain/repositories/repository.ts';
import { fullStatement } from '../../core/domain/tasks/interface/section.ts';
import { summaryOf } from '../../core/grading/run-summary.ts';
import { dockerfileOf } from '../../core/image/dockerfile.ts';
import { OFFICIAL_IMAGE } from '../../core/image/layers.ts';
import { testCommandLines } from '../../core/image/recipe.ts';
import { oneLine, plural } from '../../core/util/text.ts';
import { noSuchCandidate } from '../../operations/candidates.ts';
import { evidenceOf } from '../../operations/rejection-evidence.ts';
import { suggestConfig } from '../../operations/suggested-config.ts';
import type { Build } from '../../prisma/store/attempts.ts';
import type { Revision } from '../../prisma/store/audits.ts';
import { findCandidate } from '../../prisma/store/candidates.ts';
import {
  decisiveBuild,
  decisiveRun,
  findCandidateDetails,
  findRepositoryDetails,
  latestBuilds,
  type CandidateDetails,
} from '../../prisma/store/details.ts';
import { drawCandidate, drawRepository, headingOf } from '../output/details.ts';
import { follow } from '../output/follow.ts';
import { print, printJson, sanitize, say } from '../output/terminal.ts';
import { withCollection } from '../session.ts';

interface Options {
  log?: string;
  dockerfile?: boolean;
  recipe?: number;
  follow?: boolean;
  json?: boolean;
}

export function run(name: string, id: string, options: Options): Promise<void> {
  const { log, dockerfile, recipe, json } = options;
  if (log && dockerfile) throw new UsageError('Give --log or --dockerfile, not both.');
  if (recipe && !dockerfile && log !== 'build') throw new UsageError('--recipe goes with --dockerfile or --log build.');
  return withCollection(name, async ({ db }, collection) => {
    if (options.follow) {
      const candidate = await findCandidate(db, collection.id, asCandidateId(id));
      if (!candidate) throw noSuchCandidate(collection, id);
      await follow(db, candidate.id, json ? (lines) => say(lines.join('\n')) : print);
    }
    const details = await findCandidateDetails(db, collection.id, asCandidateId(id));
    if (details && (log ?? dockerfile)) {
      const text = log ? logOf(details, log, recipe) : dockerfileIn(details, recipe);
      return json ? printJson({ [log ? 'log' : 'dockerfile']: text }) : print([sanitize(text).trimEnd()]);
    }
    if (details) {
      const suggestion = suggestConfig(details, name, collection.settings.config);
      return json
        ? printJson({ ...asJson(details), suggestion: suggestion ?? null })
        : print(drawCandidate(details, await evidenceOf(db, details), suggestion));
    }

    const repository = (log ?? dockerfile) ? undefined : await findRepositoryDetails(db, collection.id, id);
    if (!repository) throw noSuchCandidate(collection, id);
    return json ? printJson({ ...repository, decisions: decisionsOf(repository) }) : print(drawRepository(repository));
  });
}

function missing({ candidate }: CandidateDetails, what: string): never {
  throw new UsageError(`${candidate.publicId} has no ${what}: it is ${candidate.outcome} at ${candidate.stage}.`);
}

/** Every recipe of the last attempt that has one, or just the one that was asked for. */
function buildsOf(details: CandidateDetails, recipe: number | undefined): Build[] {
  const builds = latestBuilds(details);
  if (recipe === undefined || builds.length === 0) return builds;
  if (recipe > builds.length)
    throw new UsageError(`${details.candidate.publicId} has ${plural(builds.length, 'recipe')}.`);
  return builds.filter(({ rung }) => rung === recipe);
}

function logOf(details: CandidateDetails, which: string, recipe: number | undefined): string {
  if (which !== 'build') return decisiveRun(details, which)?.log ?? missing(details, `${which} log`);
  const logs = buildsOf(details, recipe).map((build) => `==== ${headingOf(build)}\n${build.log.trimEnd()}\n`);
  return logs.join('\n') || missing(details, 'build log');
}

function dockerfileIn(details: CandidateDetails, recipe: number | undefined): string {
  const build = (recipe ? buildsOf(details, recipe)[0] : decisiveBuild(details)) ?? missing(details, 'Dockerfile');
  const { baseCommit } = details.change ?? missing(details, 'Dockerfile');
  const comments = [
    ...latestBuilds(details).map((each) => headingOf(each) + (each === build ? '  <- this one' : '')),
    '',
    ...build.recipe.evidence.map(({ choice, value, source }) => oneLine(`${choice}: ${value} (${source})`)),
    ...testCommandLines(build.recipe),
  ];
  const header = comments.map((line) => `# ${line}`.trimEnd()).join('\n');
  return `${header}\n\n${dockerfileOf(build.recipe, baseCommit, OFFICIAL_IMAGE)}`;
}

function decisionsOf({ decisions }: Pick<CandidateDetails, 'decisions'>) {
  return decisions.map(({ stage, attempt, outcome, reason, evidence, createdAt }) => ({
    stage,
    attempt,
    outcome,
    reason,
    evidence,
    at: createdAt,
  }));
}

function revisionJson({ number, testPatch, addendum, repairer, trial, opinions, refusals }: Revision) {
  return { number, testPatch: testPatch.toString(), addendum, repairer, trial, opinions, refusals };
}

function asJson(details: CandidateDetails) {
  const { candidate, repositoryName, change, environment, verdict, builds, runs, review, screening, audit, revisions } =
    details;
  const { publicId, number, origin, stage, outcome, reason, cause, detail, attempt, pull } = candidate;
  const { candidateId: _candidate, baseRun: _base, testRun: _test, fixRun: _fix, ...judged } = verdict ?? {};
  return {
    id: publicId,
    repo: repositoryName,
    number,
    origin,
    stage,
    outcome,
    reason,
    cause,
    detail,
    attempt,
    inProgress: details.live ? { title: details.live.title, seconds: details.live.seconds } : null,
    pull,
    change: change && { ...change, testPatch: change.testPatch.toString(), fixPatch: change.fixPatch.toString() },
    statement: change && fullStatement({ change, newNames: verdict?.newNames ?? [] }),
    environment,
    verdict: verdict && judged,
    strength: details.strength,
    decisions: decisionsOf(details),
    ...(screening && { screening }),
    ...(audit && { audit: { ...audit, revisions: revisions.map(revisionJson) } }),
    // The first label stays hidden until the second is given, so that both are blind.
    review: review ? { ...review, viewers: undefined, labels: review.step === 'label' ? [] : review.labels } : null,
    builds: builds.map((build) => ({
      attempt: build.attempt,
      rung: build.rung,
      origin: build.origin,
      cause: build.cause,
      durationMs: build.durationMs,
      repairs: build.repairs,
      recipe: build.recipe,
    })),
    runs: runs.map((each) => ({
      attempt: each.attempt,
      state: each.state,
      repeat: each.repeat,
      guarded: each.guards !== undefined,
      revision: each.revision,
      scope: each.scope,
      imageId: each.imageId,
      durationMs: each.durationMs,
      commandMs: each.commandMs,
      ending: each.result.ending,
      summary: summaryOf(each.result),
    })),
  };
}
