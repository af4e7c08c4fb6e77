import { loadContext, type ContainerContext } from '../activities/context.ts';
import type { ContainerServices } from '../activities/services.ts';
import { recheck } from '../activities/verify/recheck.ts';
import { linkedSignal } from '../clients/signals.ts';
import { UNSPLIT_TASKS } from '../core/domain/collections/split.ts';
import { factsOf } from '../core/domain/tasks/facts.ts';
import { fullStatement } from '../core/domain/tasks/interface/section.ts';
import { plural } from '../core/util/text.ts';
import { readSettings } from '../infra/settings.ts';
import { requireAccepted } from '../operations/candidates.ts';
import { openContainerServices } from '../operations/services.ts';
import { openSession } from '../operations/session.ts';
import { requireCollection } from '../prisma/store/collections.ts';
import { chooseTasks, countDropped, getTask } from '../prisma/store/tasks.ts';
import type { Taskmill, TaskmillOptions, Workspace } from './types.ts';
import { grade, openWorkspace } from './workspace.ts';

export type * from './types.ts';

/** Opens the collections that the `taskmill` command has made. It needs PostgreSQL and Docker, and no Temporal. */
export async function openTaskmill(options: TaskmillOptions = {}): Promise<Taskmill> {
  const { env = process.env, log = () => undefined } = options;
  const session = await openSession(readSettings(env), log);
  const { db } = session;
  const closing = new AbortController();
  const running = new Set<Workspace>();
  let services: Promise<ContainerServices> | undefined;

  async function contextFor(collection: string, id: string, signal: AbortSignal): Promise<ContainerContext> {
    const candidate = await requireAccepted(db, await requireCollection(db, collection), id);
    services ??= openContainerServices(session).catch((error: unknown) => {
      services = undefined;
      throw error;
    });
    const ctx = await loadContext(await services, candidate.id, signal);
    const unsound = await recheck(ctx, () => log(`Checking ${id} again, as its grader or its image is new`));
    if (unsound) throw new Error(`${id} is no longer a task of ${collection}: ${unsound.why}.`);
    return ctx;
  }

  return {
    async *tasks(collection, filter = {}) {
      const found = await requireCollection(db, collection);
      const wanted = { ...filter, split: filter.split ?? UNSPLIT_TASKS };
      const chosen = await chooseTasks(db, found, wanted);
      const dropped = await countDropped(db, found.id, wanted);
      if (dropped > 0) log(`Left out ${plural(dropped, 'task')} that reviewers or judges dropped`);
      for (const { candidateId } of chosen) {
        const task = await getTask(db, candidateId);
        const { id, repo, language, origin, change, tests } = task;
        const { interface_hint: interfaceHint, warnings, test_strength: strength } = factsOf(task);
        const reference = {
          patch: change.fixPatch.toString(),
          failToPass: tests.failToPass,
          passToPass: tests.passToPass,
        };
        yield {
          id,
          repo,
          language,
          origin,
          baseCommit: change.baseCommit,
          statement: fullStatement(task),
          interfaceHint,
          warnings,
          strength,
          reference,
        };
      }
    },
    async start(collection, id) {
      const { signal, unlink } = linkedSignal(closing.signal);
      try {
        const workspace = await openWorkspace(await contextFor(collection, id, signal));
        running.add(workspace);
        const forget = () => {
          running.delete(workspace);
          unlink();
        };
        return { ...workspace, stop: () => workspace.stop().finally(forget) };
      } catch (error) {
        unlink();
        throw error;
      }
    },
    async grade(collection, id, patch) {
      const { signal, unlink } = linkedSignal(closing.signal);
      try {
        return await grade(await contextFor(collection, id, signal), patch);
      } finally {
        unlink();
      }
    },
    async close() {
      closing.abort();
      await Promise.allSettled([...running].map((workspace) => workspace.stop()));
      await db.$disconnect();
    },
  };
}
