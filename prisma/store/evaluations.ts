import {
  Intake,
  type Attempt,
  type EvaluatedTask,
  type PredictionOutcome,
} from '../../core/domain/evaluations/evaluation.ts';
import type { Trajectory } from '../../core/domain/evolution/scores.ts';
import type { FaultReason } from '../../core/domain/vocabulary.ts';
import { GRADER_VERSION } from '../../core/grading/contract.ts';
import { Grade } from '../../core/grading/grade.ts';
import { ModelSetup } from '../../core/models/config.ts';
import { groupBy } from '../../core/util/groups.ts';
import { sha256 } from '../../core/util/hash.ts';
import { storable, storableText } from '../../core/util/text.ts';
import type * as rows from '../generated/client.ts';
import { inChunks, type Database, type Transaction } from './database.ts';

export interface Evaluation {
  id: number;
  /** Counted from 1 in each collection. */
  number: number;
  intake: Intake;
}

export interface NewPrediction {
  candidateId: number;
  model: string | null;
  /** Null if the evaluation's models are to write it. */
  patch: Buffer | null;
}

function toEvaluation({ id, number, intake }: rows.Evaluation): Evaluation {
  return { id, number, intake: Intake.parse(intake) };
}

const UNFINISHED = { outcome: { in: ['pending', 'errored'] } };
/** Patches can be megabytes each. */
const PATCHES_A_STATEMENT = 50;

/** Goes on with an unfinished evaluation of the same predictions, unless `afresh`. A finished one is never reused. */
export function openEvaluation(
  db: Database,
  collectionId: string,
  predictions: readonly NewPrediction[],
  { intake, afresh, setup }: { intake: Intake; afresh: boolean; setup?: ModelSetup },
) {
  const key = sha256(
    predictions
      .map(({ candidateId, patch, model }) => `${candidateId} ${patch ? sha256(patch) : String(model)}`)
      .sort()
      .join('\n'),
  );
  return db.$transaction(async (tx): Promise<Evaluation & { isResumed: boolean }> => {
    // Two commands that start at once must not take one number.
    await tx.$executeRaw`SELECT 1 FROM "Collection" WHERE "id" = ${collectionId}::uuid FOR NO KEY UPDATE`;
    const newestFirst = { orderBy: { number: 'desc' } } as const;
    const same = await tx.evaluation.findFirst({ where: { collectionId, key }, ...newestFirst });
    if (same && !afresh && (await hasSameModels(tx, same.id, predictions)) && !(await hasOutdated(tx, same))) {
      const data = { outcome: 'pending', reason: null, detail: null };
      const { count } = await tx.prediction.updateMany({ where: { evaluationId: same.id, ...UNFINISHED }, data });
      if (count > 0) {
        // Its budget may have been raised, and the filters may select other tasks with no prediction.
        const given = { setup, intake: storable(intake) };
        return {
          ...toEvaluation(await tx.evaluation.update({ where: { id: same.id }, data: given })),
          isResumed: true,
        };
      }
    }

    const number = ((await tx.evaluation.findFirst({ where: { collectionId }, ...newestFirst }))?.number ?? 0) + 1;
    const evaluation = await tx.evaluation.create({
      data: { collectionId, number, key, intake: storable(intake), setup },
    });
    const numbered = [...groupBy(predictions, ({ candidateId }) => String(candidateId)).values()].flatMap((own) =>
      own.map((each, index) => ({ ...each, evaluationId: evaluation.id, attempt: index + 1 })),
    );
    for (const chunk of inChunks(numbered, PATCHES_A_STATEMENT)) {
      const data = chunk.map((each) => ({
        ...each,
        model: storable(each.model),
        patch: each.patch && new Uint8Array(each.patch),
      }));
      await tx.prediction.createMany({ data });
    }
    return { ...toEvaluation(evaluation), isResumed: false };
  });
}

/** The key leaves out whose a patch is, and scores go by that. */
async function hasSameModels(tx: Transaction, evaluationId: number, given: readonly NewPrediction[]): Promise<boolean> {
  const stored = await tx.prediction.findMany({ where: { evaluationId }, select: { candidateId: true, model: true } });
  const outline = (predictions: readonly Omit<NewPrediction, 'patch'>[]) =>
    predictions
      .map(({ candidateId, model }) => JSON.stringify([candidateId, storable(model)]))
      .sort()
      .join();
  return outline(stored) === outline(given);
}

function isOutdated({ outcome, openedAt }: Pick<rows.Candidate, 'outcome' | 'openedAt'>, since: Date): boolean {
  return outcome !== 'accepted' || openedAt > since;
}

/** To go on with such an evaluation would mix results for two forms of a task. */
async function hasOutdated(tx: Transaction, { id, createdAt }: rows.Evaluation): Promise<boolean> {
  const where = { predictions: { some: { evaluationId: id } } };
  const tasks = await tx.candidate.findMany({ where, select: { outcome: true, openedAt: true } });
  return tasks.some((task) => isOutdated(task, createdAt));
}

/** With no number, the latest. */
export async function findEvaluation(
  db: Database,
  collectionId: string,
  number?: number,
): Promise<Evaluation | undefined> {
  const row = await db.evaluation.findFirst({ where: { collectionId, number }, orderBy: { number: 'desc' } });
  return row ? toEvaluation(row) : undefined;
}

/** The newest first. */
export async function listEvaluations(db: Database, collectionId: string) {
  const found = await db.evaluation.findMany({ where: { collectionId }, orderBy: { number: 'desc' } });
  return found.map((row) => ({ ...toEvaluation(row), createdAt: row.createdAt }));
}

export async function findPrediction(db: Database, evaluationId: number, candidateId: number, attempt: number) {
  const where = { evaluationId_candidateId_attempt: { evaluationId, candidateId, attempt } };
  const row = await db.prediction.findUnique({ where, include: { rounds: ROUNDS } });
  return row ? { ...toAttempt(row), patch: row.patch && Buffer.from(row.patch), log: row.log } : undefined;
}

export async function nextPredictions(db: Database, evaluationId: number, take: number) {
  const { collectionId, predictions } = await db.evaluation.findUniqueOrThrow({
    where: { id: evaluationId },
    select: {
      collectionId: true,
      predictions: {
        where: { outcome: 'pending' },
        select: { id: true, candidateId: true },
        orderBy: { id: 'asc' },
        take,
      },
    },
  });
  return { collectionId, predictions };
}

export function unfinishedEvaluations(db: Database, collectionId: string) {
  const where = { collectionId, predictions: { some: { outcome: 'pending' } } };
  return db.evaluation.findMany({ where, select: { id: true, number: true }, orderBy: { number: 'asc' } });
}

export async function findPendingPrediction(db: Database, id: number) {
  const row = await db.prediction.findFirst({
    where: { id, outcome: 'pending' },
    select: { candidateId: true, evaluationId: true, patch: true, evaluation: { select: { setup: true } } },
  });
  if (!row) return undefined;
  const { evaluation, patch, ...ids } = row;
  return { ...ids, patch: patch && Buffer.from(patch), setup: ModelSetup.nullable().parse(evaluation.setup) };
}

/** `detail` says how the model's work ended, if not with an answer. */
export async function savePatch(db: Database, id: number, patch: Buffer, detail?: string): Promise<void> {
  const data = { patch: new Uint8Array(patch), detail: detail && storableText(detail) };
  await db.prediction.updateMany({ where: { id, patch: null }, data });
}

export interface Graded {
  grade: Grade;
  imageId: string;
  log: string;
  durationMs: number;
}

type PredictionResult = Graded | { reason: FaultReason; detail: string };

/** Does nothing if the prediction is no longer pending, as when its work was done twice. */
export async function settlePrediction(db: Transaction, id: number, result: PredictionResult): Promise<void> {
  const data =
    'grade' in result
      ? { ...result, outcome: result.grade.outcome, log: storableText(result.log), graderVersion: GRADER_VERSION }
      : { ...storable(result), outcome: 'errored' };
  await db.prediction.updateMany({ where: { id, outcome: 'pending' }, data });
}

export async function countPredictions(db: Database, evaluationId: number): Promise<Record<string, number>> {
  const groups = await db.prediction.groupBy({
    by: ['outcome'],
    where: { evaluationId },
    _count: true,
    orderBy: { outcome: 'asc' },
  });
  return Object.fromEntries(groups.map(({ outcome, _count }) => [outcome, _count]));
}

const ROUNDS = {
  select: { start: true, target: true, maxRounds: true, passed: true, isDiscarded: true, broken: true },
  orderBy: { number: 'asc' },
} as const;

function toTrajectory(found: Pick<rows.Round, keyof typeof ROUNDS.select>[]): Trajectory | undefined {
  const rounds = found.map(({ passed, isDiscarded, broken }) => ({ passed, isDiscarded, broken }));
  const last = found.at(-1);
  return last && { start: last.start, target: last.target, maxRounds: last.maxRounds, rounds };
}

type AttemptRow = Pick<rows.Prediction, 'attempt' | 'model' | 'outcome' | 'grade' | 'reason' | 'detail'> & {
  rounds: Parameters<typeof toTrajectory>[0];
};

function toAttempt({ attempt, model, outcome, grade, reason, detail, rounds }: AttemptRow): Attempt {
  return {
    ...{ attempt, model, outcome: outcome as PredictionOutcome, grade: Grade.nullable().parse(grade), reason, detail },
    trajectory: toTrajectory(rounds),
  };
}

/** Those with predictions in the order of an export, and then those with none. */
export async function getEvaluatedTasks(db: Database, evaluationId: number): Promise<EvaluatedTask[]> {
  const select = { attempt: true, model: true, outcome: true, grade: true, reason: true, detail: true, rounds: ROUNDS };
  const { createdAt } = await db.evaluation.findUniqueOrThrow({
    where: { id: evaluationId },
    select: { createdAt: true },
  });
  const found = await db.candidate.findMany({
    where: { predictions: { some: { evaluationId } } },
    select: {
      publicId: true,
      origin: true,
      outcome: true,
      openedAt: true,
      repository: { select: { language: true } },
      predictions: { where: { evaluationId }, select, orderBy: { attempt: 'asc' } },
    },
    orderBy: [{ repository: { key: 'asc' } }, { number: 'desc' }],
  });
  const predicted = found.map(({ publicId, origin, repository, predictions, ...standing }) => ({
    id: publicId,
    origin,
    language: repository.language ?? 'unknown',
    isOutdated: isOutdated(standing, createdAt),
    attempts: predictions.map(toAttempt),
  }));
  const missing = await db.$queryRaw<Omit<EvaluatedTask, 'attempts'>[]>`
    SELECT c."publicId" AS "id", c."origin", coalesce(r."language", 'unknown') AS "language"
    FROM "Evaluation" e CROSS JOIN jsonb_array_elements_text(e."intake" -> 'missing') AS m("id")
    JOIN "Candidate" c ON c."collectionId" = e."collectionId" AND c."publicId" = m."id"
    JOIN "Repository" r ON r."id" = c."repositoryId"
    WHERE e."id" = ${evaluationId} ORDER BY r."key", c."number" DESC`;
  return [...predicted, ...missing.map((task) => ({ ...task, attempts: [] }))];
}

export function getPredictionLogs(db: Database, evaluationId: number, publicId: string) {
  return db.prediction.findMany({
    where: { evaluationId, candidate: { publicId: { in: [publicId], mode: 'insensitive' } } },
    select: {
      attempt: true,
      outcome: true,
      log: true,
      detail: true,
      patch: true,
      rounds: { select: { number: true, requirements: true, note: true, log: true }, orderBy: { number: 'asc' } },
    },
    orderBy: { attempt: 'asc' },
  });
}
