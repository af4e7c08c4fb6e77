import { nameMatcher } from '../../core/grading/test-names.ts';
import { unique } from '../../core/util/text.ts';
import type { ListedPull, TestCounts } from './pull-list.ts';

/** What became of a listed pull request in a collection. */
export interface PullOutcome {
  language: string | null;
  outcome: string;
  reason: string | null;
  cause: string | null;
  scope: string | null;
  failToPass: string[];
  /** Null unless it is accepted. */
  tests: TestCounts | null;
  /** From the start of its first build to its last decision. Null if nothing was built. */
  seconds: number | null;
}

export interface MeasuredPull extends Omit<PullOutcome, 'failToPass' | 'language'> {
  repo: string;
  number: number;
  language: string;
  /** The published fail-to-pass tests that are not among ours. Null if none is published, or it is not accepted. */
  missing: string[] | null;
  publishedTests: Partial<TestCounts> | null;
}

export interface Yield {
  language: string;
  repos: string[];
  listed: number;
  accepted: number;
  /** Of the accepted, those with a published answer, and those whose answer is all among our tests. */
  published: number;
  agreeing: number;
}

export function measure(pull: ListedPull, { failToPass, language, ...pullOutcome }: PullOutcome): MeasuredPull {
  const isComparable = pullOutcome.outcome === 'accepted' && pull.failToPass?.length;
  return {
    repo: pull.repo,
    number: pull.number,
    language: pull.language ?? language?.toLowerCase() ?? 'unknown',
    ...pullOutcome,
    missing: isComparable ? namesMissingFrom(failToPass, pull.failToPass ?? []) : null,
    publishedTests: pull.published ?? null,
  };
}

export function namesMissingFrom(ours: readonly string[], published: readonly string[]): string[] {
  const idsOf = nameMatcher(ours);
  return published.filter((name) => idsOf(name).length === 0);
}

/** One for each language, in the list's order, and last one for them all. */
export function yieldsOf(pulls: readonly MeasuredPull[]): Yield[] {
  const languages = unique(pulls.map(({ language }) => language));
  const each = languages.map((name) =>
    yieldOf(
      name,
      pulls.filter(({ language }) => language === name),
    ),
  );
  return [...each, yieldOf('all', pulls)];
}

function yieldOf(language: string, pulls: readonly MeasuredPull[]): Yield {
  return {
    language,
    repos: unique(pulls.map(({ repo }) => repo)),
    listed: pulls.length,
    accepted: pulls.filter(({ outcome }) => outcome === 'accepted').length,
    published: pulls.filter(({ missing }) => missing).length,
    agreeing: pulls.filter(({ missing }) => missing?.length === 0).length,
  };
}
