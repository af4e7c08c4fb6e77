import { LAST_STAGE } from '../stages.ts';
import { HOLDS, type Hold } from '../vocabulary.ts';
import { withoutReview, type FunnelStage } from './funnel.ts';

const WAYS_ON: Record<Hold, (name: string) => string> = {
  'held-by-through': (name) => `taskmill resume ${name} --through ${LAST_STAGE}`,
  'target-reached': (name) => `taskmill collect ${name} --target-tasks N`,
  'repo-limit-reached': (name) => `taskmill collect ${name} --max-tasks-per-repo N`,
  'budget-spent': (name) => `taskmill resume ${name} --config FILE`,
};

/** What holds a collection's pending work back, each with the command that lets it go on. */
export function holdsIn(name: string, stages: readonly FunnelStage[]) {
  return (Object.keys(HOLDS) as Hold[])
    .map((hold) => ({
      hold,
      count: withoutReview(stages).reduce((all, { held }) => all + (held[hold] ?? 0), 0),
      why: HOLDS[hold],
      command: WAYS_ON[hold](name),
    }))
    .filter(({ count }) => count > 0);
}
