// A model reads a statement before anything is built. The codes are SWE-rebench's.
import { z } from 'zod';
import type { Change } from '../domain/changes/change.ts';
import { oneLine } from '../util/text.ts';
import type { Brief } from './conversation.ts';

export const QUALITY_CODES = {
  A: 'the task is clear, and the tests match it',
  B1: 'a right fix can trip unrelated tests',
  B2: 'the tests need names, messages or values that only the reference patch gives',
  B3: 'needed facts are behind a link',
  B4: 'the issue does not say what done means',
  B5: 'the tests may rely on unrelated edits in the patch',
  B6: 'it needs knowledge that is in neither the issue nor the repository',
  B7: 'the tests are inside the reference patch',
  B8: 'it needs images',
  B9: 'it needs text that is not English',
  B10: 'only text fixtures changed',
  B11: 'one pull request resolves several separate issues',
} as const;
type QualityCode = keyof typeof QUALITY_CODES;

export const Screening = z
  .object({
    reasoning: z.string().min(1).max(5000),
    verdict: z.enum(['clear', 'repairable', 'unusable']),
    codes: z.array(z.enum(Object.keys(QUALITY_CODES) as QualityCode[])).min(1),
    hints: z.array(z.string().min(1)).max(50).default([]),
  })
  .refine(
    ({ verdict, codes }) => (verdict === 'clear' ? codes.join() === 'A' : !codes.includes('A')),
    'A clear statement has the one code A, and any other has only B codes.',
  );
export type Screening = z.infer<typeof Screening>;

const HIDDEN = '[HIDDEN]';

const INSTRUCTIONS = `You screen tasks for a coding benchmark. A solver will get the statement and the repository, and \
neither patch. Its change is then graded by the tests in the test patch. Give a verdict:
- clear: the statement is enough to write a fix that passes.
- repairable: the intent is plain, but the tests need details that it leaves out, or are too narrow.
- unusable: no short addition to the statement or change of the tests would make the task fair.

Give the codes that apply, the main one first:
${Object.entries(QUALITY_CODES)
  .map(([code, meaning]) => `- ${code}: ${meaning}`)
  .join('\n')}

In hints, copy exactly each passage of the statement that says how to implement the fix. They will be hidden. Leave all \
that says what is wrong or wanted.`;

export function screeningBrief({ statement, testPatch, fixPatch }: Change): Brief<Screening> {
  const material = { statement, test_patch: testPatch.toString(), reference_patch: fixPatch.toString() };
  return { instructions: INSTRUCTIONS, material, answer: Screening };
}

/** Passages are only ever taken out, so a model can put no words in. */
export function withoutHints(statement: string, hints: readonly string[]): { statement: string } | { problem: string } {
  const unknown = hints.find((hint) => !statement.includes(hint));
  if (unknown !== undefined)
    return { problem: `The statement does not have "${oneLine(unknown, 100)}". Copy it exactly.` };
  const isHidden = new Uint8Array(statement.length);
  for (const hint of hints) {
    for (let at = statement.indexOf(hint); at >= 0; at = statement.indexOf(hint, at + hint.length))
      isHidden.fill(1, at, at + hint.length);
  }
  const shown = statement.split('').map((unit, at) => (!isHidden[at] ? unit : isHidden[at - 1] ? '' : HIDDEN));
  const result = shown.join('');
  const isEmptied = hints.length > 0 && !/\p{L}/u.test(result.replaceAll(HIDDEN, ''));
  return isEmptied ? { problem: 'Those hints are the whole statement.' } : { statement: result };
}
