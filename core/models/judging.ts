// Three judges read a task beside a solver's attempt at it. The verdict's fields are LongTail-SWE's.
import { z } from 'zod';
import type { Change } from '../domain/changes/change.ts';
import { Grade } from '../grading/grade.ts';
import { oneLine } from '../util/text.ts';
import type { Brief } from './conversation.ts';

/** A solver's attempt at one revision of a task. `note` says how its work ended, if not with an answer. */
export const Trial = z.object({
  model: z.string(),
  patch: z.string(),
  grade: Grade,
  log: z.string(),
  note: z.string().optional(),
});
export type Trial = z.infer<typeof Trial>;

const SOURCES = ['statement', 'test_patch', 'reference_patch', 'model_patch', 'test_result', 'test_log'] as const;
type Material = Record<(typeof SOURCES)[number], string>;

const Finding = z.object({ claim: z.string().min(1).max(2000), source: z.enum(SOURCES), quote: z.string().min(1) });

export const Judgement = z.object({
  findings: z.array(Finding).max(20),
  fairness: z.enum(['fair', 'unfair', 'uncertain']),
  coverage_sufficiency: z.enum(['sufficient', 'insufficient', 'uncertain']),
  model_patch_assessment: z.enum(['correct', 'incorrect', 'uncertain']),
  test_patch_scope_assessment: z.enum(['test_only', 'test_support_only', 'implementation_leakage', 'uncertain']),
  demonstration: z.enum(['none', 'right_fix_fails', 'wrong_fix_passes']).default('none'),
  decision: z.enum(['accept', 'repair', 'manual_review']),
  repair_targets: z.array(z.enum(['test_patch', 'contract_addendum'])).default([]),
  private_repair_feedback: z.string().max(5000).default(''),
});
export type Judgement = z.infer<typeof Judgement>;

/** With no judgement, `silence` says why. */
export const Opinion = z.object({ model: z.string(), judgement: Judgement.nullable(), silence: z.string().optional() });
export type Opinion = z.infer<typeof Opinion>;

const INSTRUCTIONS = `You judge a task for a coding benchmark. A solver gets only the statement and the repository, and is \
graded by the tests. You also have the reference patch, and one solver's attempt with its result. Your container has \
the test patch applied, and no fix.
- fairness: would the tests pass every fix that does what the statement asks? They are unfair if they need names, \
messages or internals that it does not give.
- coverage_sufficiency: would they fail a fix that does not do what it asks?
- model_patch_assessment: does the solver's patch do what it asks, whatever the tests said?
- test_patch_scope_assessment: does the test patch hold any of the implementation?
- findings: each with an exact quote from the material.
- demonstration: you may write a fix in your container to show a flaw. It is run, and must do as you say.
- decision: accept only a fair and sufficient task with no leak. Ask for repair if a change of the test patch, or an \
addendum to the statement, would mend it; then give findings, repair_targets and feedback. Otherwise ask for manual_review.`;

function materialOf({ statement, testPatch, fixPatch }: Change, { patch, grade, log }: Trial): Material {
  const patches = { test_patch: testPatch.toString(), reference_patch: fixPatch.toString(), model_patch: patch };
  return { statement, ...patches, test_result: JSON.stringify(grade), test_log: log };
}

export function judgingBrief(change: Change, trial: Trial): Brief<Judgement> {
  return { instructions: INSTRUCTIONS, material: materialOf(change, trial), answer: Judgement };
}

/** Why a judgement is at odds with itself, with the material or with the solver's run, if it is. */
export function whyUnfounded(judgement: Judgement, change: Change, trial: Trial): string | undefined {
  const { findings, decision, fairness, coverage_sufficiency: coverage, model_patch_assessment: patch } = judgement;
  const material = materialOf(change, trial);
  const invented = findings.find(({ source, quote }) => !isQuoted(quote, material[source]));
  if (invented) return `${invented.source} does not have "${oneLine(invented.quote, 100)}". Quote exactly.`;

  const passed = trial.grade.outcome === 'resolved';
  if (fairness === 'fair' && ((patch === 'correct' && !passed) || judgement.demonstration === 'right_fix_fails'))
    return 'You hold a fix that failed the tests to be correct, so they are not fair.';
  if (
    coverage === 'sufficient' &&
    ((patch === 'incorrect' && passed) || judgement.demonstration === 'wrong_fix_passes')
  )
    return 'You hold a fix that passed the tests to be incorrect, so they are not sufficient.';

  const isSafe = ['test_only', 'test_support_only'].includes(judgement.test_patch_scope_assessment);
  if (decision === 'accept' && !(fairness === 'fair' && coverage === 'sufficient' && isSafe))
    return 'Only a fair and sufficient task with no leak can be accepted.';
  if (decision === 'repair' && (findings.length === 0 || judgement.repair_targets.length === 0))
    return 'A repair needs a finding, and repair_targets.';
  return undefined;
}

/** A quote from a patch may leave out the diff's signs. */
function isQuoted(quote: string, source: string): boolean {
  const squeezed = (text: string) => text.replace(/^[+-]/gm, '').replace(/\s+/g, '');
  return (
    squeezed(quote) !== '' &&
    [source, source.replace(/^[+-]/gm, '')].some((each) => squeezed(each).includes(squeezed(quote)))
  );
}

export type Ruling = 'accept' | 'repair' | 'manual-review' | 'judge-extraction-failed';

export function rulingOf(opinions: readonly Opinion[]): Ruling {
  const decisions = opinions.map(({ judgement }) => judgement?.decision);
  if (decisions.includes(undefined)) return 'judge-extraction-failed';
  if (decisions.includes('manual_review')) return 'manual-review';
  return decisions.includes('repair') ? 'repair' : 'accept';
}

export function summaryOfOpinion({ model, judgement, silence }: Opinion): string {
  if (!judgement) return `${model}: ${silence ?? 'no answer'}`;
  const { decision, fairness, coverage_sufficiency: coverage, findings } = judgement;
  return [`${model}: ${decision} (${fairness}, ${coverage})`, ...findings.map(({ claim }) => claim)].join('; ');
}
