// The search for a recipe whose test command is what the project's own command was seen to start.
import { touchedUnits } from '../../../core/grading/run-summary.ts';
import type { Recipe, TestCommand } from '../../../core/image/recipe.ts';
import { lastLines, oneLine } from '../../../core/util/text.ts';
import type { Ecosystem } from '../../../ecosystems/ecosystem.ts';
import type { Start, Trial } from '../../../ecosystems/shared/recipe-search.ts';
import { withObservation, type Observation } from '../../../ecosystems/shared/watch/watcher.ts';
import { runState } from '../../runs/run-state.ts';
import { buildTaskImage, provenImage } from './images.ts';
import type { FailedTrial, Passed, RecipeSearch } from './search.ts';
import { runTrials } from './trial.ts';
import { watchCommand } from './watch.ts';

const MAX_COMMANDS = 2;

/** Whether a trial's image works, but leaves doubt that its test command is the project's own. */
export async function isInDoubt(search: RecipeSearch, result: Passed | FailedTrial): Promise<boolean> {
  if ('outcome' in result) return !(await readsTouchedTests(search, result));
  // What the log names is repaired first, as the project's own command would lack it too.
  return result.failedLayer === null && result.suggestions.length === 0 && result.cause !== 'package-left-out';
}

async function readsTouchedTests({ ctx }: RecipeSearch, { environment }: Passed): Promise<boolean> {
  if (!environment || environment.recipe.tests.every(({ runner }) => runner === 'exit-status')) return false;
  const { result } = await runState(ctx, { ...environment, image: await provenImage(ctx, environment) }, 'fix');
  return touchedUnits(result, ctx.change.testFiles).length > 0;
}

/** Undefined if nothing new was seen, or if what was seen does not work either. */
export async function searchByWatching(
  search: RecipeSearch,
  ecosystem: Ecosystem,
  start: Start,
  trial: Trial,
): Promise<Passed | undefined> {
  const { ctx, project } = search;
  const { watcher } = ecosystem;
  const commands = (await watcher?.commandsOf(project, trial.recipe)) ?? [];
  if (!watcher || commands.length === 0) return undefined;
  const { recipe, repairs } = trial;
  const built = await buildTaskImage(ctx, recipe);
  if ('failed' in built) return undefined;

  for (const command of commands.slice(0, MAX_COMMANDS)) {
    const { programs, log } = await watchCommand(ctx, { recipe, image: built.image }, watcher, command);
    const seen = await watcher.read(programs, project);
    if (seen.tests.length === 0) {
      search.notes.push(
        `${command.argv.join(' ')} started no known runner, and ended with: ${oneLine(lastLines(log, 3))}`,
      );
      continue;
    }
    if (isKnown(seen, recipe)) return undefined;
    const source = `watching ${command.argv.join(' ')}`;
    const watched = withObservation(ecosystem, seen, source);
    const found = await runTrials(search, watched, { ...start, nearest: undefined, repairs, origin: `from ${source}` });
    return found && 'outcome' in found ? found : undefined;
  }
  return undefined;
}

function isKnown({ tests, build }: Observation, recipe: Recipe): boolean {
  const essence = (commands: TestCommand[]) =>
    JSON.stringify(commands.map(({ runner, argv, cwd, env }) => [runner, argv, cwd, env]));
  return build.length === 0 && essence(tests) === essence(recipe.tests);
}
