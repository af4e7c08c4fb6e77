import { z } from 'zod';
import type { Brief } from './conversation.ts';

/** For a role whose work is what it leaves in its container. */
export const Done = z.object({ summary: z.string().max(5000) });

const INSTRUCTIONS = `You are a software engineer. Resolve the issue in the statement by changing the repository's code. \
Your change is graded by tests that you cannot see, and your changes to tests are discarded.`;

export function solvingBrief(statement: string): Brief<z.infer<typeof Done>> {
  return { instructions: INSTRUCTIONS, material: { statement }, answer: Done };
}
