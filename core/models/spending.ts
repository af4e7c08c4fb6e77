import { plural } from '../util/text.ts';
import type { Usage } from './conversation.ts';

/** The calls of one model in one role. `cost` is null if it has no prices. */
export interface RoleSpending extends Usage {
  role: string;
  model: string;
  calls: number;
  cost: number | null;
}

export type Spending = NonNullable<ReturnType<typeof spendingOf>>;

/** The cost per task divides all that was spent, on rejected candidates too, by the accepted tasks. Undefined if no model was called. */
export function spendingOf(roles: RoleSpending[], tasks: number) {
  if (roles.length === 0) return undefined;
  const sum = (part: 'calls' | 'inputTokens' | 'outputTokens' | 'cost') =>
    roles.reduce((all, role) => all + (role[part] ?? 0), 0);
  const cost = roles.some((role) => role.cost === null) ? null : sum('cost');
  return {
    calls: sum('calls'),
    inputTokens: sum('inputTokens'),
    outputTokens: sum('outputTokens'),
    cost,
    tasks,
    costPerTask: cost !== null && tasks > 0 ? cost / tasks : null,
    roles,
  };
}

export function money(value: number | null): string {
  return value === null ? 'unknown' : value.toFixed(value > 0 && value < 0.1 ? 4 : 2);
}

export function spendingLine({ calls, inputTokens, outputTokens, cost, costPerTask, tasks }: Spending): string {
  const used = `${plural(calls, 'model call')} took ${plural(inputTokens + outputTokens, 'token')}`;
  if (cost === null) return `${used}. Give every model its prices to see the cost.`;
  return `${used} and cost ${money(cost)}${tasks > 0 ? `, or ${money(costPerTask)} for each of ${plural(tasks, 'task')}` : ''}.`;
}
