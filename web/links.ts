import { stagesBeyond } from '../core/domain/collections/funnel.ts';
import type { FunnelStageName } from '../core/domain/stages.ts';
import type { Outcome } from '../core/domain/vocabulary.ts';
import type { FunnelPart } from '../prisma/store/funnel.ts';
import type { Selectors } from '../prisma/store/selectors.ts';

type Value = string | number | readonly string[] | undefined;

export function withQuery(path: string, query: { [name: string]: Value } | Selectors): string {
  const pairs = Object.entries(query).flatMap(([name, value = []]: [string, Value]) =>
    [value].flat().map((each): [string, string] => [name, String(each)]),
  );
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs).toString()}` : path;
}

export function pathTo(collection: string, ...segments: string[]): string {
  return ['/collections', ...[collection, ...segments].map(encodeURIComponent)].join('/');
}

export function listLink(collection: string, selectors: Selectors): string {
  return withQuery(pathTo(collection, selectors.stage?.includes('screen') ? 'repositories' : 'candidates'), selectors);
}

export function partSelectors({ repo, language }: FunnelPart): Selectors {
  return { repo: repo === undefined ? undefined : [repo], language: language === undefined ? undefined : [language] };
}

export type Figure = 'entered' | 'passed' | Exclude<Outcome, 'accepted'>;

/** Selects the candidates or repositories that a figure of the funnel counts. */
export function figureSelectors(stage: FunnelStageName, figure: Figure, reason?: string): Selectors {
  const beyond = stagesBeyond(stage);
  if (figure === 'entered') return { stage: [stage, ...beyond] };
  if (figure === 'passed') return beyond.length > 0 ? { stage: beyond } : { stage: [stage], outcome: ['accepted'] };
  return { stage: [stage], outcome: [figure], reason: reason === undefined ? undefined : [reason] };
}

/** An imported dataset can give any text as a URL, so only http and https are linked. */
export function webAddress(text: string | null): string | undefined {
  return text && /^https?:\/\//i.test(text) ? text : undefined;
}
