import type { Kind } from '../../core/domain/kinds.ts';
import type { Repository } from '../../prisma/store/repositories.ts';
import { evolution } from './evolution/index.ts';
import type { TaskKind } from './kind.ts';
import { pullRequest } from './pull-request/index.ts';
import { synthetic } from './synthetic/index.ts';

const TASK_KINDS: Record<Kind, TaskKind> = { 'pull-request': pullRequest, evolution, synthetic };

export function kindOf({ settings }: Repository): TaskKind {
  return TASK_KINDS[settings.kind];
}
