// The rounds of the CI loop, for predictions on pairs.
import type { Requirements } from '../../core/domain/evolution/briefs.ts';
import { storable } from '../../core/util/text.ts';
import type * as rows from '../generated/client.ts';
import type { Database } from './database.ts';
import { settlePrediction, type Graded } from './evaluations.ts';

interface NewRound extends Omit<rows.Round, 'patch' | 'passed' | 'requirements' | 'note'> {
  patch: Buffer;
  requirements?: Requirements;
  note?: string;
}

/** How many have been played, and the last whose code was kept. */
export async function listRounds(db: Database, predictionId: number) {
  const kept = await db.round.findFirst({ where: { predictionId, isDiscarded: false }, orderBy: { number: 'desc' } });
  const count = await db.round.count({ where: { predictionId } });
  return { count, kept: kept && { ...kept, patch: Buffer.from(kept.patch) } };
}

/** The log of the target's tests on the current source. */
export async function getStartingLog(db: Database, candidateId: number): Promise<string> {
  const { testRun } = await db.verdict.findUniqueOrThrow({ where: { candidateId }, select: { testRun: true } });
  return (await db.run.findUniqueOrThrow({ where: { key: testRun }, select: { log: true } })).log;
}

/** With `ending`, it is the prediction's last. Does nothing if the round was played twice. */
export function saveRound(db: Database, { patch, ...round }: NewRound, ending?: Graded & { patch: Buffer }) {
  const data = { ...storable(round), patch: new Uint8Array(patch), passed: round.target - round.failing.length };
  return db.$transaction(async (tx) => {
    if ((await tx.round.createMany({ data, skipDuplicates: true })).count === 0 || !ending) return;
    const { patch: final, ...graded } = ending;
    await tx.prediction.update({
      where: { id: round.predictionId },
      data: { patch: new Uint8Array(final), detail: data.note },
    });
    await settlePrediction(tx, round.predictionId, graded);
  });
}
