// How the judges' decisions to keep a task compare with people's.
import { groupBy } from '../util/groups.ts';
import { rulingOf, type Opinion } from './judging.ts';

export interface Compared {
  opinions: Opinion[];
  peopleKept: boolean;
}

export type Calibration = ReturnType<typeof calibrationOf>;

function ratesOf(pairs: readonly { judgesKept: boolean; peopleKept: boolean }[]) {
  const both = pairs.filter(({ judgesKept, peopleKept }) => judgesKept && peopleKept).length;
  const judgesKept = pairs.filter((pair) => pair.judgesKept).length;
  const peopleKept = pairs.filter((pair) => pair.peopleKept).length;
  return {
    tasks: pairs.length,
    judgesKept,
    peopleKept,
    both,
    precision: judgesKept > 0 ? both / judgesKept : null,
    recall: peopleKept > 0 ? both / peopleKept : null,
  };
}

/** For each panel of judges, and each judge on it. Anything but an acceptance counts as not kept. */
export function calibrationOf(tasks: readonly Compared[]) {
  const panels = groupBy(tasks, ({ opinions }) => JSON.stringify(opinions.map(({ model }) => model)));
  return [...panels.values()].map((own) => {
    const rates = (keeps: (opinions: Opinion[]) => boolean) =>
      ratesOf(own.map(({ opinions, peopleKept }) => ({ judgesKept: keeps(opinions), peopleKept })));
    const judges = (own[0]?.opinions ?? []).map(({ model }, index) => ({
      model,
      ...rates((opinions) => opinions[index]?.judgement?.decision === 'accept'),
    }));
    return { ...rates((opinions) => rulingOf(opinions) === 'accept'), judges };
  });
}
