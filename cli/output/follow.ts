import { setTimeout as sleep } from 'node:timers/promises';
import { oneLine, plural } from '../../core/util/text.ts';
import { listBuilds } from '../../prisma/store/attempts.ts';
import { getCandidate } from '../../prisma/store/candidates.ts';
import type { Database } from '../../prisma/store/database.ts';
import { findLiveLog, type LiveLog } from '../../prisma/store/live-logs.ts';
import { headingOf } from './details.ts';
import { paint, sanitize, say } from './terminal.ts';

const EVERY_MS = 1000;
/** A step takes a few seconds to show. */
const IDLE_AFTER_MS = 10_000;

/** The lines that `now` adds to `before`, under a heading if it is another build or run. */
export function newLines(before: LiveLog | undefined, now: LiveLog): string[] {
  const isSame = before?.key === now.key;
  const count = now.lineCount - (isSame ? before.lineCount : 0);
  const lines = count > 0 ? sanitize(now.text).split('\n').slice(0, -1).slice(-count) : [];
  return [
    ...(isSame ? [] : [paint('bold', `==== ${sanitize(oneLine(now.title))}`)]),
    ...(count > lines.length ? [`[${plural(count - lines.length, 'line')} left out]`] : []),
    ...lines,
  ];
}

/** Prints a candidate's builds and runs as they go, until it has an outcome or is held back. */
export async function follow(db: Database, candidateId: number, print: (lines: string[]) => unknown): Promise<void> {
  let shown: LiveLog | undefined;
  let buildsShown = 0;
  for (let busyAt: number | undefined = Date.now(); ;) {
    const candidate = await getCandidate(db, candidateId);
    if (candidate.outcome !== 'pending' || candidate.reason) return;
    const builds = await listBuilds(db, candidate);
    const live = await findLiveLog(db, candidateId);
    const ended = builds.slice(buildsShown).map((build) => paint('bold', `==== ${sanitize(headingOf(build))}`));
    const lines = [...ended, ...(live ? newLines(shown, live) : [])];
    if (lines.length > 0) await print(lines);
    shown = live ?? shown;
    buildsShown = builds.length;
    if (live) busyAt = Date.now();
    else if (busyAt && Date.now() - busyAt > IDLE_AFTER_MS) {
      say(`Nothing is building or running it. It waits at ${candidate.stage}; "taskmill status" says for what.`);
      busyAt = undefined;
    }
    await sleep(EVERY_MS);
  }
}
