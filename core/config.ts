import { z } from 'zod';
import { Environment, Step, TestCommand } from './recipe.ts';

/** People often put a number in quotes. */
function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER) {
  const unquoted = (value: unknown) => (typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value);
  return z.preprocess(unquoted, z.number().int().min(least).max(most));
}

const count = wholeNumber(0);
const positive = wholeNumber(1);
const seconds = wholeNumber(1, 86_400);
/** YAML reads 18.20 as the number 18.2, which is another version. */
const text = z.union([z.string(), z.int().transform(String), z.boolean().transform(String)], 'must be in quotes');
const steps = z.array(z.union([z.string().transform((run) => ({ run, cwd: '.' })), Step]));

const rangeEnd = text
  .transform((value) => value.replace(/^(\d{4})[/.](\d\d)[/.](\d\d)$/, '$1-$2-$3'))
  .pipe(
    z.union([z.iso.date(), z.string().regex(/^[0-9a-f]{7,64}$/i)], 'must be a commit id, or a date such as 2021-03-31'),
  );

/** Replaces parts of the derived recipe for one repository, or for the base commits in a range. */
export const RecipeOverride = z.strictObject({
  repo: z.string().regex(/^[^/\s]+\/[^/\s]+$/, 'must be owner/name'),
  from: rangeEnd.optional(),
  to: rangeEnd.optional(),
  toolchainVersion: text.pipe(z.string().regex(/^\d+(\.\d+)*$/, 'must be a version such as 18 or 18.20')).optional(),
  systemPackages: z.array(z.string().regex(/^[a-z0-9][a-z0-9+.-]+$/, 'is not a Debian package name')).optional(),
  env: z.record(Environment.keyType, text.pipe(z.string().regex(/^[^\r\n]*$/, 'must be one line'))).optional(),
  install: steps.optional(),
  prepare: steps.optional(),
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
      maxPatchMb: wholeNumber(1, 100).default(5),
      maxFiles: positive.default(500),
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
  concurrency: z
    .strictObject({
      repositories: wholeNumber(1, 100).default(4),
      candidates: wholeNumber(1, 500).default(8),
    })
    .prefault({}),
  recipes: z.array(RecipeOverride).default([]),
});
export type Config = z.infer<typeof Config>;
