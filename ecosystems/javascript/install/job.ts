// What a recipe tells the install program, which runs a package manager in the dependency layer.
import { parseArgs } from 'node:util';
import { z } from 'zod';

const Job = z.object({
  manager: z.enum(['npm', 'yarn', 'berry', 'pnpm']),
  /** The major version of the project's Node. */
  node: z.coerce.number(),
  /** Its name in the folder where the program runs. */
  lockfile: z.string().optional(),
  /** Fail if the lockfile does not match the manifests. */
  frozen: z.boolean().default(false),
  /** What no lockfile decides is resolved as of this time. */
  before: z.string().optional(),
  'ignore-scripts': z.boolean().default(false),
  'legacy-peers': z.boolean().default(false),
  'any-platform': z.boolean().default(false),
  /** For pnpm: the folders of the only members to install for. */
  only: z.array(z.string()).default([]),
  /** The packages whose install scripts must succeed. */
  'must-build': z.array(z.string()).default([]),
  /** The optional packages that stay if their install scripts fail. */
  keep: z.array(z.string()).default([]),
});
export type Job = z.infer<typeof Job>;

const OPTIONS = {
  manager: { type: 'string' },
  node: { type: 'string' },
  lockfile: { type: 'string' },
  frozen: { type: 'boolean' },
  before: { type: 'string' },
  'ignore-scripts': { type: 'boolean' },
  'legacy-peers': { type: 'boolean' },
  'any-platform': { type: 'boolean' },
  only: { type: 'string', multiple: true },
  'must-build': { type: 'string', multiple: true },
  keep: { type: 'string', multiple: true },
} as const satisfies Record<keyof Job, unknown>;

export function argumentsOf(job: Job): string[] {
  return Object.entries(job).flatMap(([name, value]) =>
    [value].flat().flatMap((each) => (each === true ? `--${name}` : each ? `--${name}=${each}` : [])),
  );
}

export function parseJob(args: string[]): Job {
  return Job.parse(parseArgs({ args, options: OPTIONS }).values);
}

/** The program keeps its record of substitutes beside itself, under this name. */
export const RECORD = 'substitutes.json';
