import { abridged, plural } from '../../util/text.ts';
import type { Config } from '../collections/config.ts';
import { minStarsFor } from '../files/supported-languages.ts';
import type { Rejection } from '../stages.ts';
import type { RepositoryFacts } from './repository.ts';

type Rules = Config['screen'];

export interface ScreenCheck {
  rule: Rejection<'screen'>;
  /** Null where the source does not have the fact. That rejects no repository. */
  passed: boolean | null;
  evidence: string;
}

export interface Screening {
  checks: ScreenCheck[];
  /** The first rule that failed. */
  reason: Rejection<'screen'> | null;
}

const DAY_MS = 86_400_000;
const CI_FILES_SHOWN = 3;

/** Applies every rule, even after one has failed, so that the record is complete. */
export function screen(facts: RepositoryFacts, rules: Rules, now: Date): Screening {
  const checks = [
    checkArchived(facts, rules),
    checkFork(facts, rules),
    checkStars(facts, rules),
    checkMaintenance(facts, rules, now),
    checkCi(facts, rules),
  ];
  return { checks, reason: checks.find((check) => check.passed === false)?.rule ?? null };
}

function checkArchived({ archived }: RepositoryFacts, { allowArchived }: Rules): ScreenCheck {
  const evidence = archived ? `It is archived, which is ${allowed(allowArchived)}.` : 'It is not archived.';
  return { rule: 'archived', passed: !archived || allowArchived, evidence };
}

function checkFork({ fork }: RepositoryFacts, { allowForks }: Rules): ScreenCheck {
  const evidence = fork ? `It is a fork, which is ${allowed(allowForks)}.` : 'It is not a fork.';
  return { rule: 'fork', passed: !fork || allowForks, evidence };
}

function checkStars({ stars, language }: RepositoryFacts, rules: Rules): ScreenCheck {
  const minStars = minStarsFor(language, rules);
  const value = stars === null ? 'Its stars are unknown' : `It has ${plural(stars, 'star')}`;
  return {
    rule: 'too-few-stars',
    passed: stars === null ? null : stars >= minStars,
    evidence: `${value}; the minimum is ${minStars.toLocaleString('en-US')}.`,
  };
}

function checkMaintenance(facts: RepositoryFacts, rules: Rules, now: Date): ScreenCheck {
  const lastCommit = Date.parse(facts.lastCommitAt);
  // A commit can carry any date, and one in the future must not make a repository look old.
  const maintained = daysBetween(Date.parse(facts.createdAt), Math.min(lastCommit, now.getTime()));
  const idle = daysBetween(lastCommit, now.getTime());
  if (Number.isNaN(maintained)) return { rule: 'unmaintained', passed: null, evidence: 'Its dates are unknown.' };
  return {
    rule: 'unmaintained',
    passed: maintained >= rules.minMaintainedDays && idle <= rules.maxIdleDays,
    evidence:
      `It was maintained for ${plural(maintained, 'day')} (the minimum is ${plural(rules.minMaintainedDays, 'day')}), ` +
      `and its last commit was ${plural(idle, 'day')} ago (the maximum is ${plural(rules.maxIdleDays, 'day')}).`,
  };
}

function checkCi({ ciFiles }: RepositoryFacts, { requireCi }: Rules): ScreenCheck {
  if (ciFiles.length === 0) {
    return { rule: 'no-ci', passed: !requireCi, evidence: `It has no CI file, which is ${allowed(!requireCi)}.` };
  }
  return { rule: 'no-ci', passed: true, evidence: `It has CI: ${abridged(ciFiles, CI_FILES_SHOWN)}.` };
}

function daysBetween(from: number, to: number): number {
  return Math.max(0, Math.floor((to - from) / DAY_MS));
}

function allowed(isAllowed: boolean): string {
  return isAllowed ? 'allowed' : 'not allowed';
}
