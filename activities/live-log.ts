// Stores what a candidate's build or run has printed so far, for the dashboard and `show --follow`.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LogSoFar, LogWatcher } from '../clients/sandbox/sandbox.ts';
import type { Database } from '../prisma/store/database.ts';
import { removeLiveLog, saveLiveLog } from '../prisma/store/live-logs.ts';

const EVERY_MS = 2000;
const MAX_CHARACTERS = 32_000;

export interface LiveLog {
  /** Names the recipe that later steps belong to. */
  useRecipe(name: string): void;
  /** Gives what a sandbox calls as this step starts. */
  watch(step: string): LogWatcher;
}

export async function withLiveLog<T>(db: Database, candidateId: number, work: (live: LiveLog) => Promise<T>) {
  let recipe: string | undefined;
  let current: { key: string; title: string; startedAt: number; read: () => LogSoFar } | undefined;
  const over = new AbortController();

  async function keepStoring(): Promise<void> {
    let isStored = false;
    while (await sleep(EVERY_MS, true, { signal: over.signal }).catch(() => false)) {
      if (!current) continue;
      const { key, title, startedAt, read } = current;
      const { text, lineCount } = read();
      const seconds = Math.round((Date.now() - startedAt) / 1000);
      isStored = true;
      // It is only progress, so the work goes on without it.
      await saveLiveLog(db, candidateId, { key, title, seconds, lineCount, text: text.slice(-MAX_CHARACTERS) }).catch(
        () => undefined,
      );
    }
    if (isStored) await removeLiveLog(db, candidateId).catch(() => undefined);
  }

  const storing = keepStoring();
  try {
    return await work({
      useRecipe: (name) => void (recipe = name),
      watch: (step) => (read) => {
        current = { key: randomUUID(), title: recipe ? `${recipe}: ${step}` : step, startedAt: Date.now(), read };
      },
    });
  } finally {
    over.abort();
    await storing;
  }
}
