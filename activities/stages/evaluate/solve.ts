import type { Model } from '../../../core/models/config.ts';
import type { Brief } from '../../../core/models/conversation.ts';
import { solvingBrief } from '../../../core/models/solving.ts';
import { getFullStatement } from '../../../prisma/store/tasks.ts';
import type { ContainerContext } from '../../context.ts';
import { openTaskContainer } from '../../runs/task-container.ts';
import { converse, type AgentRequest, type Problem } from '../agent/agent.ts';
import { withShell } from '../agent/shell.ts';

export interface Written {
  patch: Buffer;
  /** How the model's work ended, if not with an answer. What it had changed by then counts. */
  note?: string;
}

type Asked = Pick<AgentRequest<unknown, unknown, Problem>, 'role' | 'model' | 'occasion'> & { brief: Brief<unknown> };

/** Has a model change the code, in a container that holds neither the task's tests nor its fix. */
export function writePatch(ctx: ContainerContext, asked: Asked, solution?: Buffer): Promise<Written> {
  return withShell(
    ctx,
    () => openTaskContainer(ctx, { solution }),
    async (shell) => {
      const outcome = await converse(ctx, {
        ...asked,
        shell,
        async check(): Promise<{ result: Buffer } | Problem> {
          const diff = await shell.diff();
          return 'problem' in diff ? diff : { result: diff };
        },
      });
      if ('result' in outcome) return { patch: outcome.result };
      const diff = await shell.diff();
      const patch = 'problem' in diff ? (solution ?? Buffer.alloc(0)) : diff;
      return { patch, note: `${outcome.silence}: ${outcome.detail}` };
    },
  );
}

export async function solve(ctx: ContainerContext, model: Model, occasion: string): Promise<Written> {
  const statement = await getFullStatement(ctx.db, ctx.candidate.id);
  return writePatch(ctx, { role: 'solver', model, occasion, brief: solvingBrief(statement) });
}
