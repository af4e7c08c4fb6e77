import { z } from 'zod';
import type { Change } from '../../core/domain/changes/change.ts';
import { LinkedIssue, PullRequest } from '../../core/domain/changes/pull-request.ts';
import type { TaskOrigin } from '../../core/domain/origins.ts';
import { stageAfter, type CandidateStage, type Rejection } from '../../core/domain/stages.ts';
import type { Cause, FaultReason, Flag, Hold, Outcome, State } from '../../core/domain/vocabulary.ts';
import type { Guards } from '../../core/grading/guards.ts';
import { Scope } from '../../core/grading/scope.ts';
import type { Verdict } from '../../core/grading/verdict.ts';
import { Recipe } from '../../core/image/recipe.ts';
import { RecipeHint } from '../../core/image/recipe-hint.ts';
import type { Screening } from '../../core/models/screening.ts';
import { storable, storableText } from '../../core/util/text.ts';
import type * as rows from '../generated/client.ts';
import type { Database, Transaction } from './database.ts';
import { renewReview } from './past-labels.ts';
import { candidatesWhere } from './selectors.ts';
import { displace } from './take-back.ts';

export interface Candidate extends Omit<rows.Candidate, 'pull' | 'origin' | 'stage' | 'outcome' | 'recipeHint'> {
  origin: TaskOrigin;
  recipeHint: RecipeHint | null;
  pull: PullRequest;
  stage: CandidateStage;
  outcome: Outcome;
}

export interface TaskEnvironment {
  recipe: Recipe;
  image: string;
  architecture: string;
  scope: Scope;
  flags: Flag[];
}

export function toCandidate(row: rows.Candidate): Candidate {
  return {
    ...row,
    pull: PullRequest.parse(row.pull),
    recipeHint: RecipeHint.nullable().parse(row.recipeHint),
  } as Candidate;
}

export function toChange({ candidateId: _candidateId, ...row }: rows.Change): Change {
  return {
    ...(row as unknown as Change),
    testPatch: Buffer.from(row.testPatch),
    fixPatch: Buffer.from(row.fixPatch),
    issues: z.array(LinkedIssue).parse(row.issues),
  };
}

export function toEnvironment({ recipe, scope, image, architecture, flags }: rows.Environment): TaskEnvironment {
  return { recipe: Recipe.parse(recipe), scope: Scope.parse(scope), image, architecture, flags: flags as Flag[] };
}

export async function getCandidate(db: Transaction, id: number): Promise<Candidate> {
  return toCandidate(await db.candidate.findUniqueOrThrow({ where: { id } }));
}

export async function findCandidate(
  db: Database,
  collectionId: string,
  publicId: string,
): Promise<Candidate | undefined> {
  const row = await db.candidate.findFirst({ where: candidatesWhere(collectionId, { id: [publicId] }) });
  return row ? toCandidate(row) : undefined;
}

export async function getChange(db: Transaction, candidateId: number): Promise<Change> {
  return toChange(await db.change.findUniqueOrThrow({ where: { candidateId } }));
}

export async function getEnvironment(db: Database, candidateId: number): Promise<TaskEnvironment> {
  return toEnvironment(await db.environment.findUniqueOrThrow({ where: { candidateId } }));
}

export interface RunVerdict extends Verdict {
  imageId: string;
  runKeys: Record<State, string>;
  newNames: string[];
  /** Missing in a repair that was stored before verdicts had it. */
  graderVersion?: number;
  /** Missing if the candidate is rejected. */
  guards?: Guards;
}

export function verdictColumns(verdict: RunVerdict) {
  const { reason: _reason, runKeys, ...lists } = storable(verdict);
  return { graderVersion: null, ...lists, baseRun: runKeys.base, testRun: runKeys.test, fixRun: runKeys.fix };
}

export type StageResult = {
  /** Sentences that say why. For a rejection or fault, the first is its summary. */
  evidence: string[];
  change?: Change;
  /** A later candidate with the same fix, which becomes its duplicate. */
  displaces?: number;
  environment?: TaskEnvironment;
  screening?: { model: string; label: Screening; original: string; statement: string };
  verdict?: RunVerdict;
} & (
  | { outcome: 'passed'; next?: 'statement' }
  | { outcome: 'rejected'; reason: Rejection<CandidateStage>; cause?: Cause }
  | { outcome: 'errored'; reason: FaultReason }
);

/**
 * Stores a stage's result and the candidate's new state in one transaction. The key is the candidate, attempt and
 * stage: if the candidate is no longer pending there, the work was done twice, and nothing changes.
 */
export async function settleCandidate(db: Transaction, candidate: Candidate, result: StageResult): Promise<void> {
  const { id: candidateId, repositoryId, attempt, stage } = candidate;
  const evidence = result.evidence.map(storableText);
  const reason = 'reason' in result ? result.reason : null;
  const next = ('next' in result && result.next) || stageAfter(stage);
  const state =
    result.outcome === 'passed'
      ? { stage: next ?? stage, outcome: next ? 'pending' : 'accepted', reason }
      : { outcome: result.outcome, reason, cause: 'cause' in result ? result.cause : null, detail: evidence[0] };

  await db.$transaction(async (tx) => {
    const where = { id: candidateId, attempt, stage, outcome: 'pending' };
    if ((await tx.candidate.updateMany({ where, data: state })).count === 0) return;
    await tx.decision.create({
      data: { repositoryId, candidateId, attempt, stage, outcome: result.outcome, reason, evidence },
    });
    if (result.displaces !== undefined) await displace(tx, result.displaces, candidate);
    if (result.change) {
      const { testPatch, fixPatch, ...facts } = result.change;
      const data = {
        uneditedStatement: null,
        ...storable(facts),
        testPatch: new Uint8Array(testPatch),
        fixPatch: new Uint8Array(fixPatch),
      };
      await tx.change.upsert({ where: { candidateId }, create: { candidateId, ...data }, update: data });
    }
    if (result.screening) {
      const { statement, ...data } = storable(result.screening);
      await tx.screening.upsert({ where: { candidateId }, create: { candidateId, ...data }, update: data });
      await tx.change.update({ where: { candidateId }, data: { statement } });
    }
    if (result.environment) await tx.environment.create({ data: { candidateId, ...storable(result.environment) } });
    if (result.verdict) await tx.verdict.create({ data: { candidateId, ...verdictColumns(result.verdict) } });
    if (state.outcome === 'accepted') await renewReview(tx, candidateId);
  });
}

export async function saveOrigin(db: Database, ids: number[], origin: TaskOrigin): Promise<void> {
  await db.candidate.updateMany({ where: { id: { in: ids }, origin: { not: origin } }, data: { origin } });
}

export async function holdCandidate(db: Transaction, id: number, reason: Hold): Promise<void> {
  await db.candidate.updateMany({ where: { id, outcome: 'pending' }, data: { reason } });
}

/** Settles many rejections at once, as most pull requests fail the first rules. */
export async function rejectCandidates(
  db: Database,
  rejections: readonly { candidate: Candidate; reason: Rejection<CandidateStage>; why: string }[],
): Promise<void> {
  if (rejections.length === 0) return;
  const given = rejections.map(({ candidate: { id, attempt, stage }, reason, why }) => ({
    id,
    attempt,
    stage,
    reason,
    why,
  }));
  await db.$executeRaw`
    WITH settled AS (
      UPDATE "Candidate" c SET "outcome" = 'rejected', "reason" = g."reason", "detail" = g."why", "updatedAt" = now()
      FROM jsonb_to_recordset(${JSON.stringify(storable(given))}::jsonb)
        AS g("id" int, "attempt" int, "stage" text, "reason" text, "why" text)
      WHERE c."id" = g."id" AND c."attempt" = g."attempt" AND c."stage" = g."stage" AND c."outcome" = 'pending'
      RETURNING c.*)
    INSERT INTO "Decision" ("repositoryId", "candidateId", "attempt", "stage", "outcome", "reason", "evidence")
    SELECT "repositoryId", "id", "attempt", "stage", "outcome", "reason", ARRAY["detail"] FROM settled`;
}
