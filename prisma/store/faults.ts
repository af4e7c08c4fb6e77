import type { Database, Transaction } from './database.ts';

/** Stores a fault, unless that has been done under this key. */
export function recordOnce(db: Database, key: string, record: (tx: Transaction) => Promise<void>): Promise<void> {
  return db.$transaction(async (tx) => {
    const { count } = await tx.recordedFault.createMany({ data: { key }, skipDuplicates: true });
    if (count > 0) await record(tx);
  });
}
