// What several commands declare alike.
import type { Command } from 'commander';
import { CAUSES, OUTCOMES, REASONS, STAGES } from '../core/vocabulary.ts';
import { collectionName, listOf, oneOf, wholeNumber } from './input/values.ts';

type Action = (...args: never[]) => Promise<void>;

export function lazily(load: () => Promise<{ run: Action }>) {
  return async (...args: unknown[]) => (await load()).run(...(args as never[]));
}

export function onCollection(program: Command, name: string, description: string): Command {
  return program.command(name).description(description).argument('<name>', 'the collection', collectionName);
}

export function withSelectors(command: Command): Command {
  return command
    .option('--stage <stages>', `where it stands: ${STAGES.join(', ')}`, listOf(oneOf(STAGES)))
    .option('--outcome <outcomes>', OUTCOMES.join(', '), listOf(oneOf(OUTCOMES)))
    .option('--reason <reasons>', 'as the funnel names them', listOf(oneOf(REASONS)))
    .option('--cause <causes>', "a failed build's diagnosis", listOf(oneOf(Object.keys(CAUSES))))
    .option('--repo <names>', 'owner/name', listOf(String))
    .option('--id <ids>', 'owner__name-N', listOf(String));
}

export const JSON_FLAG = ['--json', 'print the result as JSON'] as const;
export const CONFIG_FLAG = ['--config <file>', 'thresholds, limits and recipe overrides, in YAML or JSON'] as const;
export const DETACH_FLAG = ['--detach', 'leave the work to "taskmill worker" processes'] as const;
export const THROUGH_FLAG = ['--through <stage>', `stop after one of: ${STAGES.join(', ')}`, oneOf(STAGES)] as const;
export const REPEATS_FLAG = [
  '--repeats <n>',
  'runs of a state that must agree (default: 3)',
  wholeNumber(1, 100),
] as const;
