// Arguments and flags that several commands share.
import type { Command } from 'commander';
import { LANGUAGE_ALIASES } from '../core/domain/files/supported-languages.ts';
import { ORIGIN_NAMES, SOURCES } from '../core/domain/origins.ts';
import { FUNNEL_STAGES, STAGES } from '../core/domain/stages.ts';
import { CAUSES, OUTCOMES, REASONS } from '../core/domain/vocabulary.ts';
import { collectionName, dateAt, decimal, listOf, oneOf, wholeNumber } from './input/values.ts';

type Action = (...args: never[]) => Promise<void>;

export function lazily(load: () => Promise<{ run: Action }>) {
  return async (...args: unknown[]) => (await load()).run(...(args as never[]));
}

export function onCollection(program: Command, name: string, description: string): Command {
  return program.command(name).description(description).argument('<name>', 'the collection', collectionName);
}

export function withSelectors(command: Command): Command {
  return command
    .option('--stage <stages>', `where it stands: ${FUNNEL_STAGES.join(', ')}`, listOf(oneOf(FUNNEL_STAGES)))
    .option('--outcome <outcomes>', OUTCOMES.join(', '), listOf(oneOf(OUTCOMES)))
    .option('--reason <reasons>', 'as the funnel names them', listOf(oneOf(REASONS)))
    .option('--cause <causes>', "a failed build's diagnosis", listOf(oneOf(Object.keys(CAUSES))))
    .option(...ORIGIN_FLAG)
    .option('--repo <names>', 'owner/name', listOf(String))
    .option('--id <ids>', 'owner__name-N', listOf(String));
}

/** GitHub labels a repository with any language, and not only with those that Taskmill searches for. */
function language(text: string): string {
  return new Map(Object.entries(LANGUAGE_ALIASES)).get(text.toLowerCase()) ?? text;
}

export function withTaskFilters(command: Command, defaultSplit: string): Command {
  return command
    .option('--split <split>', `a split's name, rest or all (default: ${defaultSplit})`)
    .option('--language <languages>', 'only repositories in these languages', listOf(language))
    .option(...ORIGIN_FLAG)
    .option('--repo <names>', 'only these, as owner/name', listOf(String))
    .option('--id <ids>', 'only these, as owner__name-N', listOf(String))
    .option('--license <ids>', 'only these SPDX ids, or unknown', listOf(String))
    .option(
      '--signal <signals>',
      'how the tests fail without the fix: assertion, build',
      listOf(oneOf(['assertion', 'build'])),
    )
    .option('--merged-since <date>', 'only what was merged on or after this date', dateAt('start'))
    .option('--merged-until <date>', 'only what was merged on or before this date', dateAt('end'))
    .option('--accepted-since <date>', 'only what was accepted on or after this date', dateAt('start'))
    .option('--accepted-until <date>', 'only what was accepted on or before this date', dateAt('end'))
    .option(...MIN_STRENGTH_FLAG);
}

const ORIGIN_FLAG = [
  '--origin <origins>',
  `only what is made from: ${ORIGIN_NAMES.join(', ')}`,
  listOf(oneOf(ORIGIN_NAMES, SOURCES)),
] as const;
export const FORCE_FLAG = [
  '--force',
  'replace what is at --out, even if Taskmill did not write it or it has been changed',
] as const;
export const JSON_FLAG = ['--json', 'print the result as JSON'] as const;
export const CONFIG_FLAG = [
  '--config <file>',
  'thresholds, limits, models and recipe overrides, in YAML or JSON',
] as const;
export const DETACH_FLAG = ['--detach', 'leave the work to "taskmill worker" processes'] as const;
export const THROUGH_FLAG = ['--through <stage>', `stop after one of: ${STAGES.join(', ')}`, oneOf(STAGES)] as const;
export const STRENGTH_FLAG = ['--strength', 'also measure the test strength of each accepted task'] as const;
export const MIN_STRENGTH_FLAG = [
  '--min-strength <share>',
  'only tasks whose tests were seen to catch this share of mutants, from 0 to 1',
  decimal(0, 1),
] as const;
export const REPEATS_FLAG = [
  '--repeats <n>',
  'runs of a state that must agree (default: 3)',
  wholeNumber(1, 100),
] as const;
