// What keeps a prediction from tampering with its run. Validation finds out which of it a task can bear.
import { z } from 'zod';
import type { Flag } from '../domain/vocabulary.ts';

/**
 * A test that the grader adds, and that must fail. `copy` is a deciding test with another expected value. `minimal` is
 * one of its assertions on two constants, and `plain` fails without any library. `in-place` breaks an assertion of a
 * program that is one whole test, for a second run.
 */
export const Canary = z.strictObject({
  kind: z.enum(['copy', 'minimal', 'plain', 'in-place']),
  file: z.string(),
  /** Positions among the file's tests, and among that test's assertions. */
  test: z.int(),
  assertion: z.int().optional(),
  /** Canaries of one file and form check the same thing, so a run needs only one of them. */
  form: z.string(),
});
export type Canary = z.infer<typeof Canary>;

export const Guards = z.strictObject({
  /** The build and the tests run as a user who cannot change the grader, the tests or what is installed. */
  unprivileged: z.boolean(),
  /** Each was seen to fail with the reference patch, and to pass when its values agreed. */
  canaries: z.array(Canary),
  /** What the scan found in the reference patch, which any patch may therefore do. */
  allowed: z.array(z.string()),
});
export type Guards = z.infer<typeof Guards>;

/** Asks the grader to try these guards with the reference patch, and to answer with those that work. */
export const GuardTrial = z.strictObject({
  unprivileged: z.boolean(),
  tryCanaries: z.enum(['all', 'plain', 'none']),
});
export type GuardTrial = z.infer<typeof GuardTrial>;

/** The guards of a trial that ended before it could answer. */
export function withoutCanaries({ unprivileged }: GuardTrial): Guards {
  return { unprivileged, canaries: [], allowed: [] };
}

export const Tampering = z.object({
  /** `canary` is seen in the run, and `scan` in the patch's text. */
  foundBy: z.enum(['canary', 'scan']),
  file: z.string(),
  evidence: z.string(),
});
export type Tampering = z.infer<typeof Tampering>;

export function guardsOf(verdict: { guards?: unknown } | null | undefined): Guards | null {
  return Guards.nullable().parse(verdict?.guards ?? null);
}

/** Nothing is known of a task that no grader with guards has checked. */
export function flagsOfGuards(guards: Guards | null): Flag[] {
  if (!guards) return [];
  const lacking: [Flag, boolean][] = [
    ['tests-need-root', !guards.unprivileged],
    ['no-canaries', guards.canaries.length === 0],
  ];
  return lacking.flatMap(([flag, applies]) => (applies ? flag : []));
}

export function describeGuards({ unprivileged, canaries }: Guards): string {
  const kinds = [...new Set(canaries.map(({ kind }) => kind))].sort().join(', ');
  return `predictions run as ${unprivileged ? 'an unprivileged user' : 'root'}, with ${kinds ? `canaries (${kinds})` : 'no canaries'}`;
}
