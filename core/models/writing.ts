// A model writes the statement of a task that has no issue.
import { z } from 'zod';
import type { Change } from '../domain/changes/change.ts';
import type { Observations } from '../domain/tasks/composed/statement.ts';
import type { Brief } from './conversation.ts';

export const WrittenIssue = z.object({
  title: z.string().trim().min(1).max(200).regex(/^.*$/, 'The title must be one line.'),
  body: z.string().trim().min(1).max(10_000),
});
export type WrittenIssue = z.infer<typeof WrittenIssue>;

const INSTRUCTIONS = `You write the issue for a task of a coding benchmark. A solver will get your issue and the \
repository, and neither patch. Its change is then graded by the failing tests.

Write as a user who has met the problem: what they did, what happened, and what they expected. Give every behaviour, \
message and public name that the tests check, so that a right fix passes them.

Do not say how the reference patch works. Quote none of its lines, and name no helper or library call that only it \
uses. Do not quote the tests' source, or mention the tests. An issue that gives the fix away is refused.`;

export function writingBrief(
  change: Change,
  description: string,
  { tests, messages }: Observations,
): Brief<WrittenIssue> {
  const material = {
    description,
    failing_tests: tests.slice(0, 100).join('\n'),
    failures: messages.join('\n\n'),
    test_patch: change.testPatch.toString(),
    reference_patch: change.fixPatch.toString(),
  };
  return { instructions: INSTRUCTIONS, material, answer: WrittenIssue };
}
