import { judgeGap } from '../../../core/domain/evolution/gap.ts';
import type { TaskKind } from '../kind.ts';
import { changeOfPair } from './harvest.ts';
import { listPairs } from './list.ts';
import { playRound } from './round.ts';

/** A pair of commits far apart. An agent changes the earlier one, in rounds, until the later one's tests pass. */
export const evolution: TaskKind = {
  list: listPairs,
  harvest: ({ repository }, page) => [
    {
      candidates: page,
      commits: page.flatMap(({ pull }) => pull.mergeCommit ?? []),
      changeOf: (git, { pull }) => changeOfPair(git, pull, repository.settings.config),
    },
  ],
  judge: (runs, config) => judgeGap(runs, config.evolution.minGap),
  // Repeats can only make the gap smaller.
  isWorthRepeating: (runs, config) => !judgeGap(runs, config.evolution.minGap).reason,
  evaluate: (ctx, { id, patch }) => playRound(ctx, id, patch),
};
