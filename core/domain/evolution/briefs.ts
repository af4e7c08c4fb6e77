// The two roles of SWE-CI's loop.
import { z } from 'zod';
import type { Brief } from '../../models/conversation.ts';
import { Done } from '../../models/solving.ts';

const part = z.string().min(1).max(4000);
const Plan = z.object({
  requirements: z
    .array(z.object({ location: part, description: part, contract: part, acceptance: part }))
    .min(1)
    .max(5),
});
export type Requirements = z.infer<typeof Plan>['requirements'];

const MAX_TESTS_NAMED = 300;

const ARCHITECT = `You are the architect of a codebase that must come to pass the tests in its container. Study the \
failures, and write one to five requirements for the next step, the most pressing first. Say where to work, what \
behaviour is wanted, its exact contract, and how to tell that it is met. The programmer gets them and the code, and \
sees neither these tests nor their failures. What you change in your container is discarded.`;

const PROGRAMMER = `You are the programmer of a codebase that will go on growing. Change its code to meet the \
requirements, and keep what works working. Your changes to tests are discarded.`;

export function architectBrief(failing: readonly string[], log: string): Brief<z.infer<typeof Plan>> {
  const more = failing.length > MAX_TESTS_NAMED ? [`and ${failing.length - MAX_TESTS_NAMED} more`] : [];
  const material = { failing_tests: [...failing.slice(0, MAX_TESTS_NAMED), ...more].join('\n'), test_log: log };
  return { instructions: ARCHITECT, material, answer: Plan };
}

export function programmerBrief(requirements: Requirements): Brief<z.infer<typeof Done>> {
  return { instructions: PROGRAMMER, material: { requirements: JSON.stringify(requirements, null, 1) }, answer: Done };
}
