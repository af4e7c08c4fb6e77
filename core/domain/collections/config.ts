import { z } from 'zod';
import { Environment, Service, ServiceName, Step, TestCommand } from '../../image/recipe.ts';
import { AgentLimits, Models } from '../../models/config.ts';
import { MAX_BUGS } from '../repositories/repository.ts';
import { count, positive, seconds, text, wholeNumber } from './config-values.ts';

const steps = z.array(z.union([z.string().transform((run) => ({ run, cwd: '.' })), Step]));

const rangeEnd = text
  .transform((value) => value.replace(/^(\d{4})[/.](\d\d)[/.](\d\d)$/, '$1-$2-$3'))
  .pipe(
    z.union([z.iso.date(), z.string().regex(/^[0-9a-f]{7,64}$/i)], 'must be a commit id, or a date such as 2021-03-31'),
  );

/** What can be changed in a derived recipe. */
export const RecipeParts = z.strictObject({
  toolchainVersion: text.pipe(z.string().regex(/^\d+(\.\d+)*$/, 'must be a version such as 18 or 18.20')).optional(),
  systemPackages: z.array(z.string().regex(/^[a-z0-9][a-z0-9+.-]+$/, 'is not a Debian package name')).optional(),
  env: z.record(Environment.keyType, text.pipe(z.string().regex(/^[^\r\n]*$/, 'must be one line'))).optional(),
  install: steps.optional(),
  prepare: steps.optional(),
  build: steps.optional(),
  services: z.array(z.union([ServiceName.transform((name) => Service.parse({ name })), Service])).optional(),
  tests: z.array(TestCommand).min(1).optional(),
});
export type RecipeParts = z.infer<typeof RecipeParts>;

/** The same for one repository, or for the base commits in a range. */
export const RecipeOverride = z.strictObject({
  repo: z.string().regex(/^[^/\s]+\/[^/\s]+$/, 'must be owner/name'),
  from: rangeEnd.optional(),
  to: rangeEnd.optional(),
  ...RecipeParts.shape,
});
export type RecipeOverride = z.infer<typeof RecipeOverride>;

/** The file given with `--config`. Every key is optional. */
export const Config = z.strictObject({
  screen: z
    .strictObject({
      /** Without it, each language has its own. */
      minStars: count.optional(),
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
      maxPatchMb: wholeNumber(1, 100).default(5),
      maxFiles: positive.default(500),
    })
    .prefault({}),
  evolution: z
    .strictObject({
      minLines: count.default(1000),
      minGap: positive.default(5),
      maxCommits: wholeNumber(2, 100_000).default(10_000),
    })
    .prefault({}),
  synthetic: z
    .strictObject({
      seed: count.default(0),
      /** For each repository. */
      maxBugs: wholeNumber(1, MAX_BUGS).default(500),
    })
    .prefault({}),
  environment: z
    .strictObject({
      buildTimeoutSeconds: seconds.default(1800),
      memoryMb: wholeNumber(64).default(8192),
      maxProcesses: wholeNumber(32).default(8192),
      maxDiskMb: positive.default(20_480),
      giveUpAfter: positive.default(5),
    })
    .prefault({}),
  tests: z
    .strictObject({
      repeats: wholeNumber(1, 100).default(3),
      suiteBudgetSeconds: seconds.default(120),
      timeoutSeconds: seconds.default(900),
      memoryMb: wholeNumber(64).default(4096),
      maxProcesses: wholeNumber(32).default(2048),
      maxOutputMb: positive.default(100),
      maxDiskMb: positive.default(10_240),
    })
    .prefault({}),
  strength: z
    .strictObject({
      /** Whether each task is measured once it is accepted. */
      enabled: z.boolean().default(false),
      budgetSeconds: seconds.default(600),
      maxMutants: wholeNumber(1, 1000).default(40),
    })
    .prefault({}),
  concurrency: z
    .strictObject({
      repositories: wholeNumber(1, 100).default(4),
      candidates: wholeNumber(1, 500).default(8),
    })
    .prefault({}),
  models: Models.prefault({}),
  agents: AgentLimits.prefault({}),
  recipes: z.array(RecipeOverride).default([]),
});
export type Config = z.infer<typeof Config>;
