// A collection that is written straight into the database, with something at every stage and ending.
import { blankPull } from '../../core/domain/changes/pull-request.ts';
import { CollectionSettings, type Collection } from '../../core/domain/collections/collection.ts';
import { candidateId } from '../../core/domain/repositories/repository.ts';
import type { Answers } from '../../core/domain/review/questionnaire.ts';
import { STATES, type State } from '../../core/domain/vocabulary.ts';
import { GRADER_VERSION } from '../../core/grading/contract.ts';
import { judge } from '../../core/grading/verdict.ts';
import { openCollection } from '../../prisma/store/collections.ts';
import { inChunks, type Database } from '../../prisma/store/database.ts';
import { runOf } from './runs.ts';
import { TASK } from './tasks.ts';

type PullOutcome = [weight: number, stage: string, outcome: string, reason?: string, cause?: string];

/** The weights add up to a prime, so that each repository gets another mix. */
const STANDINGS = (
  [
    [6, 'filter', 'accepted'],
    [24, 'harvest', 'rejected', 'no-linked-issue'],
    [6, 'harvest', 'rejected', 'no-test-changes'],
    [1, 'harvest', 'rejected', 'excluded'],
    [2, 'harvest', 'pending'],
    [3, 'environment', 'rejected', 'build-failed', 'compile-error'],
    [1, 'environment', 'rejected', 'build-failed', 'unknown'],
    [1, 'environment', 'rejected', 'no-tests-found', 'unknown'],
    [2, 'environment', 'pending', 'target-reached'],
    [1, 'environment', 'pending'],
    [1, 'environment', 'errored', 'disk-full'],
    [1, 'test-run', 'rejected', 'timeout'],
    [3, 'filter', 'rejected', 'no-fail-to-pass'],
    [1, 'filter', 'rejected', 'flaky'],
  ] satisfies PullOutcome[]
).flatMap(([weight, stage, outcome, reason, cause]) =>
  Array.from({ length: weight }, () => ({ stage, outcome, reason, cause })),
);

const FACTS = {
  ...{ name: '', githubId: null, cloneUrl: null, defaultBranch: 'main', language: null, stars: null },
  ...{ archived: false, fork: false, createdAt: '', lastCommitAt: '', license: 'MIT', ciFiles: [] },
};

export async function syntheticCollection(
  db: Database,
  name: string,
  size: { repos: number; each: number },
): Promise<Collection> {
  const collection = await openCollection(db, { name, settings: CollectionSettings.parse({}), repositories: [] });
  const collectionId = collection.id;
  const repository = (own: string, rest: object) => ({ collectionId, name: own, key: own, facts: FACTS, ...rest });
  await db.repository.createMany({
    data: ['no-ci', 'excluded'].map((reason) =>
      repository(`acme/${reason}`, { outcome: 'rejected', reason, language: 'go' }),
    ),
  });
  const repositories = await db.repository.createManyAndReturn({
    data: Array.from({ length: size.repos }, (_, i) =>
      repository(`acme/r${i}`, { outcome: 'accepted', language: ['go', 'c++', null][i % 3] }),
    ),
  });
  const candidates = repositories.flatMap(({ id: repositoryId, name: repo }, r) =>
    Array.from({ length: size.each }, (_, i) => ({
      ...{ collectionId, repositoryId, number: i + 1, publicId: candidateId(repo, i + 1) },
      pull: { ...blankPull(i + 1), title: `Mend thing ${i + 1}`, body: 'Some words about it. '.repeat(40) },
      ...STANDINGS[(r * size.each + i) % STANDINGS.length]!,
    })),
  );
  for (const data of inChunks(candidates)) await db.candidate.createMany({ data });

  const tasks = await db.candidate.findMany({
    where: { collectionId, outcome: 'accepted' },
    select: { id: true },
    orderBy: { id: 'asc' },
  });
  await addResults(
    db,
    tasks.map(({ id }) => id),
    TASK.results,
  );
  return collection;
}

/** Makes these tasks whole. They share the first one's runs. */
export async function addResults(db: Database, ids: number[], results: typeof TASK.results): Promise<void> {
  const { change, recipe, scope, image, architecture } = TASK;
  const [first = 0] = ids;
  const keyOf = (state: State, repeat = 1) => `${first}/${results.fix.files.length}/${state}/${repeat}`;
  for (const state of STATES) {
    for (const repeat of state === 'base' ? [1] : [1, 2, 3]) {
      const run = {
        attempt: 1,
        imageId: image,
        graderVersion: 1,
        durationMs: 1000,
        log: 'A line of a log\n'.repeat(16_000),
      };
      await db.run.create({
        data: { ...run, key: keyOf(state, repeat), candidateId: first, state, repeat, scope, result: results[state] },
      });
    }
  }
  const build = { attempt: 1, rung: 1, origin: 'derived', layer: '', log: '', durationMs: 1000 };
  const { reason: _reason, ...lists } = judge(results);
  const verdict = {
    ...lists,
    graderVersion: GRADER_VERSION,
    imageId: image,
    baseRun: keyOf('base'),
    testRun: keyOf('test'),
    fixRun: keyOf('fix'),
  };
  const patches = { testPatch: new Uint8Array(change.testPatch), fixPatch: new Uint8Array(change.fixPatch) };
  for (const chunk of inChunks(ids)) {
    const each = <T>(row: T) => ({ data: chunk.map((id) => ({ ...row, candidateId: id })), skipDuplicates: true });
    await db.verdict.deleteMany({ where: { candidateId: { in: chunk } } });
    await db.verdict.createMany(each(verdict));
    await db.change.createMany(each({ ...change, ...patches }));
    await db.build.createMany(each({ ...build, recipe }));
    await db.environment.createMany(each({ recipe, scope, image, architecture, flags: [] }));
  }
}

/** Results with this many tests, of which the last flips. */
export function suiteOf(tests: number): typeof TASK.results {
  const passing = Object.fromEntries(
    Array.from({ length: 100 }, (_, i) => [`a group of tests > does thing number ${i}`, 'pass' as const]),
  );
  const files = Object.fromEntries(
    Array.from({ length: tests / 100 }, (_, i) => [`test/folder/file-${i}.test.js`, passing]),
  );
  return {
    base: runOf(files),
    test: runOf({ ...files, z: { new: 'fail' } }),
    fix: runOf({ ...files, z: { new: 'pass' } }),
  };
}

export function answersOf(scores: Answers = {}): Answers {
  return {
    summary: 'The issue reports a wrong result for one kind of input, and is a bug report.',
    ...{ defect: '0', clarity: '3', fairness: '3', time: '0', confidence: '4' },
    ...{
      defectWhy: 'It is broken.',
      clarityWhy: 'It has an example.',
      fairnessWhy: 'They test behaviour.',
      timeWhy: 'One line.',
    },
    ...scores,
  };
}
