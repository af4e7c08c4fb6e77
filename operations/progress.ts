import { acceptedIn, type FunnelStage } from '../core/domain/collections/funnel.ts';
import { plural } from '../core/util/text.ts';
import type { Say } from '../infra/programs.ts';

export interface Progress {
  line: string;
  /** What the work is waiting for, or doing besides. */
  note?: string;
  /** A collection's funnel, for a caller that can draw it. */
  stages?: FunnelStage[];
}

/** Shows progress until `work` settles. The caller decides how often to `read` it. */
export type ShowProgress = <T>(read: () => Promise<Progress>, work: Promise<T>) => Promise<T>;

export function progressLine(stages: readonly FunnelStage[]): string {
  const done = stages.map(({ stage, entered, pending }) => `${stage} ${entered - pending}/${entered}`);
  return `${done.join(', ')}; ${acceptedIn(stages)} accepted`;
}

export function logDropped(log: Say, count: number): void {
  if (count > 0) log(`Left out ${plural(count, 'task')} that reviewers or judges dropped; see --include-dropped.`);
}
