import { loadContext } from '../../activities/context.ts';
import { createServices } from '../../activities/services.ts';
import { contextOf } from '../../activities/stages/environment/build-context.ts';
import { provenImage } from '../../activities/stages/environment/images.ts';
import { say } from '../../cli/output/terminal.ts';
import { openEngine } from '../../cli/preflight.ts';
import type { Session } from '../../cli/session.ts';
import { builderOf } from '../../clients/sandbox/layers.ts';
import type { Task } from '../../core/domain/tasks/task.ts';
import { portableDockerfileOf } from '../../core/image/dockerfile.ts';
import { OFFICIAL_IMAGE } from '../../core/image/layers.ts';
import { textFile, type ExportFile } from '../../datasets/exporters/format.ts';
import { getTask, type TaskEntry } from '../../prisma/store/tasks.ts';

const MAX_TAG_LENGTH = 128;

export interface TaskSource {
  /** With a repository to push to, its image is pushed first and named by digest. */
  task(entry: TaskEntry): Promise<Task>;
  /** A Dockerfile and all that it copies. */
  buildContext(entry: TaskEntry, task: Task): Promise<ExportFile[]>;
}

export async function openTaskSource(
  { settings, db }: Session,
  pushTo: string | undefined,
  signal: AbortSignal,
): Promise<TaskSource> {
  const services = createServices(settings, db);
  const registry = pushTo && { repository: pushTo, sandbox: await openEngine(settings) };
  return {
    async task({ candidateId, id }) {
      signal.throwIfAborted();
      const task = await getTask(db, candidateId);
      if (!registry) return task;
      const { sandbox, repository } = registry;
      const image = await provenImage(await loadContext({ ...services, sandbox }, candidateId, signal), task);
      // With a tag of its own, no image loses its name to a later build, and the registry keeps it.
      const tag = `${id}-${image.id.replace('sha256:', '').slice(0, 12)}`.toLowerCase().slice(-MAX_TAG_LENGTH);
      say(`Pushing ${id}`);
      return {
        ...task,
        image: await builderOf(sandbox, `push ${id}`).push(image.id, repository, tag.replace(/^\W/, '_')),
      };
    },
    async buildContext({ candidateId }, { recipe, change }) {
      const ctx = await loadContext(services, candidateId, signal);
      return [
        textFile('Dockerfile', portableDockerfileOf(recipe, change.baseCommit, OFFICIAL_IMAGE)),
        ...(await contextOf(ctx, recipe, 'dependencies')),
        ...(await contextOf(ctx, recipe, 'task', 'stable')),
      ];
    },
  };
}
