import { Reply } from '../../core/models/conversation.ts';
import type { RoleSpending } from '../../core/models/spending.ts';
import { storable } from '../../core/util/text.ts';
import type * as rows from '../generated/client.ts';
import type { Database } from './database.ts';

export interface Call extends Omit<rows.ModelCall, 'reply'> {
  reply: Reply;
}

type CallKey = Pick<Call, 'candidateId' | 'role' | 'occasion' | 'model' | 'step'>;

/** Each of these has `agents.maxSpend` to itself. */
export const BUDGETS = {
  collection: 'collection',
  calibration: 'calibration',
  evaluation: (id: number) => `evaluation ${id}`,
};

const toCall = (row: rows.ModelCall): Call => ({ ...row, reply: Reply.parse(row.reply) });

export async function findCall(db: Database, key: CallKey): Promise<Call | undefined> {
  const row = await db.modelCall.findFirst({ where: key });
  return row ? toCall(row) : undefined;
}

/** Returns the stored call, which is another worker's if that one finished first. */
export async function saveCall(db: Database, call: Omit<Call, 'id' | 'outputs' | 'createdAt'>): Promise<Call> {
  const { candidateId, role, occasion, model, step } = call;
  await db.modelCall.createMany({ data: storable(call), skipDuplicates: true });
  return toCall(await db.modelCall.findFirstOrThrow({ where: { candidateId, role, occasion, model, step } }));
}

export async function saveOutputs(db: Database, id: number, outputs: string[]): Promise<void> {
  await db.modelCall.update({ where: { id }, data: { outputs: storable(outputs) } });
}

export async function hasCalls(db: Database, candidateId: number): Promise<boolean> {
  return (await db.modelCall.count({ where: { candidateId }, take: 1 })) > 0;
}

export async function listCalls(db: Database, candidateId: number): Promise<Call[]> {
  return (await db.modelCall.findMany({ where: { candidateId }, orderBy: { id: 'asc' } })).map(toCall);
}

export async function spentFrom(db: Database, collectionId: string, budget: string): Promise<number> {
  return (await db.modelCall.aggregate({ where: { collectionId, budget }, _sum: { cost: true } }))._sum.cost ?? 0;
}

export function getRoleSpending(db: Database, collectionId: string, budget: string): Promise<RoleSpending[]> {
  return db.$queryRaw`
    SELECT "role", "model", count(*)::int AS "calls", sum("inputTokens")::float8 AS "inputTokens",
      sum("outputTokens")::float8 AS "outputTokens", CASE WHEN count("cost") = count(*) THEN sum("cost") END AS "cost"
    FROM "ModelCall" WHERE "collectionId" = ${collectionId}::uuid AND "purse" = ${budget} GROUP BY 1, 2 ORDER BY 1, 2`;
}
