import { groupBy } from '../../util/groups.ts';
import { isKept } from './label-state.ts';
import { SCORED, type Scores } from './questionnaire.ts';

/** How many tasks two reviewers gave just these scores. One pair of reviewers always comes in one order. */
export interface LabelPair {
  reviewers: [string, string];
  scores: [Scores, Scores];
  count: number;
}

export interface Agreement {
  tasks: number;
  /** The share of them with the same answer. */
  same: number | null;
  /** Null where chance alone would give full agreement, as when both gave one answer throughout. */
  kappa: number | null;
}

/** Cohen's kappa, unweighted. */
export function agreementOf<T>(ratings: readonly { answers: readonly [T, T]; count: number }[]): Agreement {
  const first = new Map<T, number>();
  const second = new Map<T, number>();
  let tasks = 0;
  let same = 0;
  let byChance = 0;
  for (const { answers, count } of ratings) {
    const [a, b] = answers;
    first.set(a, (first.get(a) ?? 0) + count);
    second.set(b, (second.get(b) ?? 0) + count);
    tasks += count;
    if (a === b) same += count;
  }
  for (const [answer, count] of first) byChance += count * (second.get(answer) ?? 0);
  const room = tasks * tasks - byChance;
  return { tasks, same: tasks > 0 ? same / tasks : null, kappa: room > 0 ? (tasks * same - byChance) / room : null };
}

function on(pairs: readonly LabelPair[], answerOf: (scores: Scores) => unknown): Agreement {
  const ratings = pairs.map(({ scores: [a, b], count }) => ({ answers: [answerOf(a), answerOf(b)] as const, count }));
  return agreementOf(ratings.filter(({ answers }) => !answers.includes(null)));
}

/** Over all reviewers for each question, and for each pair of them on whether to keep. */
export function agreementIn(pairs: readonly LabelPair[]) {
  const byPair = groupBy(pairs, ({ reviewers }) => JSON.stringify(reviewers));
  return {
    keep: on(pairs, isKept),
    questions: SCORED.map((question) => ({ question, ...on(pairs, (scores) => scores[question]) })),
    pairs: [...byPair.values()]
      .map((own) => ({ reviewers: own[0]?.reviewers ?? [], ...on(own, isKept) }))
      .sort((a, b) => b.tasks - a.tasks),
  };
}
