import { setTimeout as sleep } from 'node:timers/promises';
import { createLogUpdate } from 'log-update';
import type { Database } from '../../prisma/store/database.ts';
import { getActivity, getFunnel } from '../../prisma/store/funnel.ts';
import { drawProgress, progressLine } from './funnel.ts';
import { duration, say } from './terminal.ts';

/** Shows a collection's progress until `work` settles: redrawn on a terminal, and a line at each change in a log. */
export async function withProgress<T>(db: Database, collectionId: string, work: Promise<T>): Promise<T> {
  const redraw = process.stderr.isTTY ? createLogUpdate(process.stderr) : undefined;
  const started = Date.now();
  const stop = new AbortController();
  let lastLine = '';

  async function show(): Promise<void> {
    const stages = await getFunnel(db, collectionId);
    const { waitingUntil, searching } = await getActivity(db, collectionId, new Date());
    const waiting = waitingUntil && `waiting for GitHub's rate limit until ${waitingUntil.toLocaleTimeString()}`;
    const note = waiting ?? (searching ? 'searching GitHub' : '');
    const elapsed = duration(Date.now() - started);
    const line = [progressLine(stages), note].filter(Boolean).join('; ');
    if (redraw) redraw([...drawProgress(stages), `${elapsed} ${note}`].join('\n'));
    else if (line !== lastLine) say(`[${elapsed}] ${line}`);
    lastLine = line;
  }

  const showing = (async () => {
    while (!stop.signal.aborted) {
      const began = Date.now();
      // The work outlasts a short absence of Postgres, and so must its display.
      await show().catch(() => undefined);
      // Counting a large collection is slow, and must not take more than a tenth of the database's time.
      const pause = Math.max(redraw ? 500 : 3000, 10 * (Date.now() - began));
      await sleep(pause, undefined, { signal: stop.signal }).catch(() => undefined);
    }
  })();
  try {
    return await work;
  } finally {
    stop.abort();
    await showing;
    redraw?.clear();
    redraw?.done();
  }
}
