import { PrismaPg } from '@prisma/adapter-pg';
import { Prisma, PrismaClient } from '../generated/client.ts';

export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;

export function openDatabase(connectionString: string): Database {
  return new PrismaClient({
    adapter: new PrismaPg({ connectionString }),
    // Prisma's default of five seconds is too short on a machine whose cores are all running tests.
    transactionOptions: { maxWait: 60_000, timeout: 120_000 },
  });
}

export function isDatabaseError(error: unknown): error is Error {
  return error instanceof Error && /^(PrismaClient|DriverAdapterError)/.test(error.name);
}

/** Postgres takes at most 65,535 parameters in a statement. */
export function* inChunks<T>(items: readonly T[], size = 1000): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
