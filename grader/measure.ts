// Finds a suite's slow units by running sets of them, which every runner can do.
import type { FileResult, GraderJob, GraderOutput } from '../core/grading/contract.ts';
import type { Unit } from '../core/grading/suite.ts';
import { without } from '../core/util/text.ts';

export interface Trial {
  files: FileResult[];
  seconds: number;
  isCutShort: boolean;
}

interface Tester {
  run(only: string[], maxSeconds: number): Promise<Trial>;
  isOutOfTime(): boolean;
}

interface Batch {
  units: Unit[];
  /** The time already counted for a run in which this batch's one unit may have been the slow one. */
  countedSeconds?: number;
}

/** Finding a slow unit takes time too. The search may take this many times as long as the tests that it keeps. */
const SEARCH_FACTOR = 2;

function resultOf(unit: Unit, files: readonly FileResult[]): FileResult | undefined {
  return files.find(({ id, sources = [] }) => unit.some((path) => path === id || sources.includes(path)));
}

/** A unit is slow only if it passes a limit when it is run alone, so the order of the search does not decide. */
export async function measure(
  { groups, totalSeconds }: NonNullable<GraderJob['measure']>,
  spentSeconds: number,
  tester: Tester,
): Promise<NonNullable<GraderOutput['timing']>> {
  const slow: string[] = [];
  let seconds = spentSeconds;
  let searchSeconds = spentSeconds;
  let maxUnits = 0;
  for (const { units: group, slowSeconds } of groups) {
    const batches: Batch[] = [{ units: group }];
    for (let batch = batches.shift(); batch; batch = batches.shift()) {
      const { units, countedSeconds = 0 } = batch;
      const trial = await tester.run(units.flat(), slowSeconds);
      searchSeconds += trial.seconds;
      if (!trial.isCutShort) {
        seconds += trial.seconds;
      } else if (units.length === 1) {
        slow.push(...units.flat());
        seconds -= countedSeconds;
      } else {
        const next = whatIsLeft(units, trial);
        seconds += next.seconds;
        batches.unshift(...next.batches);
      }
      const isSettled = batches[0]?.countedSeconds === undefined;
      const isOver = searchSeconds > SEARCH_FACTOR * totalSeconds || tester.isOutOfTime();
      if ((isSettled && seconds > totalSeconds) || isOver) return { slow, maxUnits };
    }
    maxUnits += group.length;
  }
  return { slow };
}

/** After a run that was cut short: the batches still to try, and the time to count for the units that it finished. */
function whatIsLeft(units: Unit[], { files, seconds }: Trial): { batches: Batch[]; seconds: number } {
  // Most runners report the file that they were in as failed.
  const suspect = units.find((unit) => resultOf(unit, files)?.status === 'failed');
  const rest = without(units, suspect ? [suspect] : []).filter(
    (unit) => (resultOf(unit, files)?.status ?? 'failed') === 'failed',
  );
  if (rest.length === units.length) {
    const half = Math.ceil(units.length / 2);
    return { batches: [{ units: units.slice(0, half) }, { units: units.slice(half) }], seconds: 0 };
  }
  const batches = [...(suspect ? [{ units: [suspect], countedSeconds: seconds }] : []), { units: rest }];
  return { batches: batches.filter((batch) => batch.units.length > 0), seconds };
}
