// The state of a task's review. It follows from the labels alone, in the order in which they came.
import { sha256 } from '../../util/hash.ts';
import type { ReviewRejection } from '../vocabulary.ts';
import { difficultyOf, whyDropped, type Scores } from './questionnaire.ts';

/** What a reviewer does: gives one of the two first labels, has the last word on them, or checks an outcome. */
export const ROLES = ['label', 'settle', 'check'] as const;
export type Role = (typeof ROLES)[number];

/** The role that a review waits for. */
export type Step = Role | 'done';

export interface Label {
  reviewerId: number;
  role: Role;
  scores: Scores;
}

export interface LabelState {
  step: Step;
  outcome: 'pending' | 'accepted' | 'rejected';
  reason: ReviewRejection | null;
  /** Null while it is pending. */
  scores: Scores | null;
}

export const DEFAULT_CHECK_PERCENT = 10;

/** A collection's id is random, so nobody can tell from a task whether it will be checked. */
export function isDrawnForCheck(collectionId: string, candidateId: number, percent: number): boolean {
  return parseInt(sha256(`${collectionId}/${candidateId}`).slice(0, 8), 16) / 2 ** 32 < percent / 100;
}

/** A hash of the statement and patches, which ties a label to the text that it judged. */
export function textHashOf(text: { statement: string; testPatch: Uint8Array; fixPatch: Uint8Array }): string {
  return sha256([text.statement, text.testPatch, text.fixPatch].map(sha256).join(''));
}

export function isKept(scores: Scores): boolean {
  return whyDropped(scores) === null;
}

/** The stricter of each answer, if both labels drop the task for one reason or keep it at one difficulty. */
function agreed(a: Scores, b: Scores): Scores | null {
  if (whyDropped(a) !== whyDropped(b) || (isKept(a) && difficultyOf(a) !== difficultyOf(b))) return null;
  const pick = (choose: typeof Math.min, field: keyof Scores) => {
    const x = a[field];
    const y = b[field];
    return x === null || y === null ? null : choose(x, y);
  };
  const clarity = pick(Math.min, 'clarity');
  const fairness = pick(Math.min, 'fairness');
  return { defect: a.defect, clarity, fairness, time: pick(Math.max, 'time') };
}

/** An outcome stands while its check is awaited. A check that disputes it sends the task to be settled. */
export function labelStateOf(labels: readonly Label[], isSampled: boolean): LabelState {
  const [first, second, ...later] = labels;
  let scores = first && second ? agreed(first.scores, second.scores) : null;
  for (const label of later) {
    if (label.role === 'settle') scores = label.scores;
    else if (scores && isKept(scores) !== isKept(label.scores)) scores = null;
  }
  if (!scores) return { step: second ? 'settle' : 'label', outcome: 'pending', reason: null, scores };
  const reason = whyDropped(scores);
  const step = isSampled && !later.some(({ role }) => role === 'check') ? 'check' : 'done';
  return { step, outcome: reason ? 'rejected' : 'accepted', reason, scores };
}

/** Who has had a part in a review so far. */
export interface Participation {
  step: Step;
  labels: readonly Pick<Label, 'reviewerId'>[];
  /** The reviewers who have been shown the labels of others. */
  viewers: readonly number[];
}

const hasLabelled = (reviewerId: number | undefined, { labels }: Participation) =>
  labels.some((label) => label.reviewerId === reviewerId);

/** A visitor who has given no name may turn out to be anybody. */
function couldCheck(reviewerId: number | undefined, review: Participation): boolean {
  return !hasLabelled(reviewerId, review) && !review.viewers.some((viewer) => viewer === reviewerId);
}

/** Whether the outcome and the labels of others must be kept from this reviewer, who may yet label or check the task. */
export function isBlind(reviewerId: number | undefined, review: Participation): boolean {
  return review.step === 'label' || (review.step !== 'done' && couldCheck(reviewerId, review));
}

/** Why this reviewer cannot take this role now, if so. Anybody may settle, and so correct, once two labels are in. */
export function whyBarred(role: Role, reviewerId: number | undefined, review: Participation): string | undefined {
  const { step } = review;
  if (role === 'settle') {
    if (step === 'label') return 'This task does not have its two labels yet.';
    const isChecker = step === 'check' && couldCheck(reviewerId, review);
    return isChecker ? 'This task awaits a check, which sees no other label.' : undefined;
  }
  if (hasLabelled(reviewerId, review)) return 'You have reviewed this task already.';
  if (step !== role)
    return role === 'label' ? 'Two others have labelled this task.' : 'This task does not await a check.';
  const hasSeenLabels = role === 'check' && !couldCheck(reviewerId, review);
  return hasSeenLabels ? "You have read this task's labels, so somebody else must check it." : undefined;
}
