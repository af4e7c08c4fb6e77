import { z } from 'zod';
import { Environment, Step, TestCommand } from './recipe.ts';

const count = z.number().int().min(0);
const positive = z.number().int().min(1);
const DAY_SECONDS = 86_400;
const seconds = positive.max(DAY_SECONDS);
const steps = z.array(z.union([z.string().transform((run) => ({ run, cwd: '.' })), Step]));

/** Replaces parts of the derived recipe for one repository. */
export const RecipeOverride = z.strictObject({
  repo: z.string().regex(/^[^/\s]+\/[^/\s]+$/, 'must be owner/name'),
  toolchainVersion: z.coerce
    .string()
    .regex(/^\d+(\.\d+)*$/, 'must be a version such as 18 or 18.20')
    .optional(),
  systemPackages: z.array(z.string().regex(/^[a-z0-9][a-z0-9+.-]+$/, 'is not a Debian package name')).optional(),
  env: z.record(Environment.keyType, z.coerce.string().regex(/^[^\r\n]*$/, 'must be one line')).optional(),
  install: steps.optional(),
  build: steps.optional(),
  tests: z.array(TestCommand).min(1).optional(),
});
export type RecipeOverride = z.infer<typeof RecipeOverride>;

/** The file given with `--config`. Every key is optional. */
export const Config = z.strictObject({
  screen: z
    .strictObject({
      minStars: count.default(500),
      minMaintainedDays: count.default(182),
      maxIdleDays: count.default(365),
      requireCi: z.boolean().default(true),
      allowArchived: z.boolean().default(false),
      allowForks: z.boolean().default(false),
    })
    .prefault({}),
  harvest: z
    .strictObject({
      singleIssue: z.boolean().default(false),
      maxPatchMb: positive.max(100).default(5),
      maxFiles: positive.default(500),
    })
    .prefault({}),
  environment: z
    .strictObject({
      buildTimeoutSeconds: seconds.default(1800),
      giveUpAfter: positive.default(5),
    })
    .prefault({}),
  tests: z
    .strictObject({
      repeats: positive.max(100).default(3),
      suiteBudgetSeconds: seconds.default(120),
      timeoutSeconds: seconds.default(900),
      memoryMb: positive.min(64).default(4096),
      maxProcesses: positive.min(32).default(2048),
      maxOutputMb: positive.default(100),
    })
    .prefault({}),
  concurrency: z
    .strictObject({
      repositories: positive.max(100).default(4),
      candidates: positive.max(500).default(8),
    })
    .prefault({}),
  recipes: z.array(RecipeOverride).default([]),
});
export type Config = z.infer<typeof Config>;
