// The last step of the recipe search: a model proposes a recipe where all derived ones have failed.
import { z } from 'zod';
import { RecipeParts } from '../domain/collections/config.ts';
import type { Recipe } from '../image/recipe.ts';
import { lastLines } from '../util/text.ts';
import type { Brief } from './conversation.ts';

/** What an override may say, and so nothing that belongs to one commit. */
export const Proposal = RecipeParts.extend({
  toolchainPackage: z
    .string()
    .regex(/^[a-z0-9][a-z0-9_.-]*$/, 'is not a conda-forge package name')
    .optional(),
}).refine(
  ({ toolchainPackage, toolchainVersion, tests }) => !toolchainPackage || (toolchainVersion && tests),
  'toolchainPackage needs toolchainVersion and tests.',
);
export type Proposal = z.infer<typeof Proposal>;

/** A proposal, and the model that made it. */
export const Installation = z.object({ model: z.string(), proposal: Proposal });
export type Installation = z.infer<typeof Installation>;

const Answer = z.object({ reasoning: z.string().max(5000), recipe: Proposal.nullable() });

const INSTRUCTIONS = `You write the recipe for a Debian 12 image in which a repository's tests run with no network. The \
recipes that rules derived have failed. Look at the repository, and answer with the changes to the first of them, or \
with a null recipe if nothing can work. A key that you leave out stays as it was.
- systemPackages (from Debian) and env are added.
- install replaces the steps that run with only the listed manifests at hand. To install from the whole source, give an \
empty list here, and the steps in prepare.
- prepare replaces the steps that run once with the source. They and install have a network, and /tmp is emptied after each.
- build replaces the steps that run after prepare, and again with no network after each patch.
- tests replaces the calls of the test runner. argv has no shell and no options for reports. Use exit-status only if no \
other runner fits.
- toolchainPackage names a conda-forge package to start from, in place of the derived recipe.

Your recipe is built afresh, and stands only if its tests run. Neighbouring commits will use it too. Never install a \
release of the project itself, and never change its tracked files.`;

const LOG_LINES = 60;

export interface Failed {
  origin: string;
  cause: string;
  log: string;
}

export function installingBrief(derived: Recipe | undefined, failures: readonly Failed[], testFiles: string[]) {
  const material = {
    first_recipe: derived ? JSON.stringify(derived) : 'The rules derived none, so give a toolchainPackage.',
    tests_that_must_run: testFiles.join('\n'),
    ...Object.fromEntries(failures.map((failed, i) => [`failure_${i + 1}`, describeFailure(failed)])),
  };
  return { instructions: INSTRUCTIONS, material, answer: Answer } satisfies Brief<unknown>;
}

export function describeFailure({ origin, cause, log }: Failed): string {
  return `${origin}: ${cause}\n${lastLines(log, LOG_LINES)}`;
}
