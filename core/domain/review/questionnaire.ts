// The questions and the keep rule are those of Multi-SWE-bench's review, and keep its numbers.
import { z } from 'zod';
import type { ReviewRejection } from '../vocabulary.ts';

interface Choice {
  /** The key that picks it, and what is stored. */
  value: number;
  text: string;
}

const from = (first: number, ...texts: string[]): Choice[] => texts.map((text, i) => ({ value: first + i, text }));

export const QUESTIONS = {
  summary: { number: '1.1', asks: 'Summarise the issue, and say what kind it is.', least: 50 },
  defect: {
    number: '2.1',
    asks: 'Has the task a serious defect that the questions below do not cover?',
    choices: from(0, 'No', 'Yes'),
  },
  defectWhy: { number: '2.2', asks: 'What is the defect?', least: 1 },
  clarity: {
    number: '3.1',
    asks: "Is the issue's text alone, with its images but no links or comments, enough to attempt a fix?",
    choices: from(0, 'Barely intelligible', 'Vague', 'Workable, with some guessing', 'Clear'),
  },
  clarityWhy: { number: '3.2', asks: 'Why?', least: 1 },
  fairness: {
    number: '4.1',
    asks: 'Would the tests accept every reasonable solution? Watch for names or messages that only the fix has.',
    choices: from(0, 'Too narrow, too broad or off topic', 'They reject some sound fixes', 'Most', 'All'),
  },
  fairnessWhy: { number: '4.2', asks: 'Why?', least: 1 },
  time: {
    number: '5.1',
    asks: 'How long would it take an experienced engineer who has had a few hours with the code?',
    choices: from(0, 'Under 15 minutes', '15 to 60 minutes', '1 to 4 hours', 'Over 4 hours'),
  },
  timeWhy: { number: '5.2', asks: 'Why?', least: 1 },
  confidence: {
    number: '6',
    asks: 'How confident are you?',
    choices: from(1, 'Not at all', 'Slightly', 'Fairly', 'Very', 'Certain'),
  },
} satisfies Record<string, { number: string; asks: string } & ({ least: number } | { choices: Choice[] })>;

export type Field = keyof typeof QUESTIONS;
export const FIELDS = Object.keys(QUESTIONS) as Field[];

export const MAX_ANSWER_LENGTH = 10_000;

/** A form as it was typed, whole or not. */
export const Answers = z.partialRecord(z.enum(FIELDS), z.string());
export type Answers = z.infer<typeof Answers>;

export const SCORED = ['defect', 'clarity', 'fairness', 'time'] as const satisfies Field[];

/** A serious defect ends the questionnaire, and leaves the others null. */
export const Scores = z.object({
  defect: z.int(),
  clarity: z.int().nullable(),
  fairness: z.int().nullable(),
  time: z.int().nullable(),
});
export type Scores = z.infer<typeof Scores>;

export function fieldsAsked({ defect }: Answers): Field[] {
  return defect === '1' ? ['summary', 'defect', 'defectWhy'] : FIELDS.filter((field) => field !== 'defectWhy');
}

export type Problems = Partial<Record<Field, string>>;

export function problemsIn(answers: Answers): Problems {
  const problems: Problems = {};
  for (const field of fieldsAsked(answers)) {
    const question = QUESTIONS[field];
    const text = answers[field]?.trim() ?? '';
    if ('choices' in question) {
      if (!question.choices.some(({ value }) => String(value) === text)) problems[field] = 'Choose an answer.';
    } else if (text.length > MAX_ANSWER_LENGTH) {
      problems[field] = `Keep it to ${MAX_ANSWER_LENGTH.toLocaleString('en-US')} characters.`;
    } else if (text.length < question.least) {
      problems[field] = question.least > 1 ? `Write at least ${question.least} characters.` : 'Give a reason.';
    }
  }
  return problems;
}

/** Of answers that have no problems. */
export function scoresOf(answers: Answers): Scores {
  const score = (field: Field) => (fieldsAsked(answers).includes(field) ? Number(answers[field]) : null);
  return {
    defect: Number(answers.defect),
    clarity: score('clarity'),
    fairness: score('fairness'),
    time: score('time'),
  };
}

const LEAST_KEPT = 2;

/** Null if the task is kept. */
export function whyDropped({ defect, clarity, fairness }: Scores): ReviewRejection | null {
  if (defect !== 0) return 'serious-defect';
  if ((clarity ?? 0) < LEAST_KEPT) return 'unclear-statement';
  return (fairness ?? 0) < LEAST_KEPT ? 'unfair-tests' : null;
}

export function difficultyOf({ time }: Scores): 'easy' | 'medium' | 'hard' | null {
  if (time === null) return null;
  return time === 0 ? 'easy' : time === 1 ? 'medium' : 'hard';
}
