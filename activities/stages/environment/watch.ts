// Runs the project's own test command once, to see which runner it starts.
import { inFolder } from '../../../clients/sandbox/archive.ts';
import { Fault } from '../../../core/domain/errors.ts';
import { MAX_RESULT_BYTES } from '../../../core/grading/contract.ts';
import { GRADER_COMMAND, graderJob } from '../../../core/grading/grader-job.ts';
import { condaCreate, layerOn } from '../../../core/image/layers.ts';
import type { Recipe } from '../../../core/image/recipe.ts';
import { lastLines, oneLine } from '../../../core/util/text.ts';
import { readPrograms, type Program } from '../../../ecosystems/shared/watch/programs.ts';
import { RECORDS_FILE, WATCH_FOLDER } from '../../../ecosystems/shared/watch/protocol.ts';
import { TOOL_PREFIX, watchStep, type OwnCommand, type Watcher } from '../../../ecosystems/shared/watch/watcher.ts';
import type { ContainerContext } from '../../context.ts';
import { bundledFiles } from '../../runs/grader-files.ts';
import { graderInputs } from '../../runs/run-grader.ts';
import { patchesOf } from '../../runs/run-state.ts';
import { buildLayers, type TaskImage } from './images.ts';

/** It runs in the fix state, where the command knows of the new tests and is likeliest to get as far as running them. */
export async function watchCommand(
  ctx: ContainerContext,
  { recipe, image }: { recipe: Recipe; image: TaskImage },
  watcher: Watcher,
  command: OwnCommand,
): Promise<{ programs: Program[]; log: string }> {
  const { change, config, sandbox, signal } = ctx;
  const watching = { ...recipe, build: [...recipe.build, watchStep(watcher, command)], tests: [] };
  const job = graderJob({ recipe: watching, scope: { level: 'suite', only: null }, change }, config.tests);
  const { outputs, log } = await sandbox.run(
    {
      image: command.tool ? await imageWith(ctx, image, command.tool) : image.id,
      command: GRADER_COMMAND,
      files: [
        ...(await graderInputs(job, patchesOf(ctx, 'fix'))),
        ...inFolder(`.${WATCH_FOLDER}`, await bundledFiles('watch')),
      ],
      outputs: { [RECORDS_FILE]: MAX_RESULT_BYTES },
      network: 'none',
      limits: config.tests,
    },
    signal,
  );
  return { programs: readPrograms(outputs.get(RECORDS_FILE)?.toString() ?? ''), log };
}

/** The tool is in no task's image, only in this layer on top of one. */
async function imageWith(ctx: ContainerContext, { tag }: TaskImage, tool: string): Promise<string> {
  const built = await buildLayers(ctx, [layerOn(tag, condaCreate(TOOL_PREFIX, tool), {})]);
  if ('image' in built) return built.image.id;
  throw new Fault('registry-error', `${tool} could not be installed: ${oneLine(lastLines(built.log, 5))}`);
}
