import { z } from 'zod';
import { amount, positive, seconds, wholeNumber } from '../domain/collections/config-values.ts';

export const Model = z
  .strictObject({
    model: z.string().min(1).max(200),
    /** `openai` is any server that speaks one of OpenAI's APIs. */
    provider: z
      .preprocess((name) => (typeof name === 'string' ? name.toLowerCase() : name), z.enum(['openai', 'anthropic']))
      .default('openai'),
    /** Which of OpenAI's APIs. Without it, the address decides. */
    api: z.enum(['responses', 'chat']).optional(),
    url: z
      .url({ protocol: /^https?$/, error: 'must be an http or https URL, such as http://127.0.0.1:8080/v1' })
      .refine((url) => !/[@?#]/.test(url), 'must hold no login or query, as it is stored; use keyVariable')
      .optional(),
    /** A collection is stored, so it names the workers' variable. It cannot name another of their secrets. */
    keyVariable: z
      .string()
      .regex(/^[A-Z][A-Z0-9_]*_API_KEY$/, 'must be the name of a variable that ends in _API_KEY, and never the key')
      .optional(),
    /** For a million tokens. */
    inputPrice: amount.optional(),
    outputPrice: amount.optional(),
    /** For input tokens that the provider read from its prompt cache, and that it wrote there. */
    cacheReadPrice: amount.optional(),
    cacheWritePrice: amount.optional(),
    maxReplyTokens: positive.default(8192),
  })
  .refine(({ provider, api }) => provider === 'openai' || !api, 'has api, which is only for the provider openai')
  .refine(
    ({ inputPrice, outputPrice }) => (inputPrice === undefined) === (outputPrice === undefined),
    'needs both inputPrice and outputPrice, or neither',
  )
  .refine(
    (model) => model.inputPrice !== undefined || (model.cacheReadPrice ?? model.cacheWritePrice) === undefined,
    'needs inputPrice and outputPrice beside the price of cached tokens',
  );
export type Model = z.infer<typeof Model>;

/** A collection remembers its config, so `none` is how a role is given up. */
function role<T extends z.ZodType>(schema: T) {
  return z.preprocess((value) => (value === 'none' || value === false ? undefined : value), schema.optional());
}

const thrice = (value: unknown): unknown => (Array.isArray(value) ? value : [value, value, value]);

export const Models = z.strictObject({
  installer: role(Model),
  screener: role(Model),
  writer: role(Model),
  solver: role(Model),
  judges: role(z.preprocess(thrice, z.array(Model).length(3, 'must be one model, or a list of three'))),
  repairer: role(Model),
  architect: role(Model),
  programmer: role(Model),
});
export type Models = z.infer<typeof Models>;
export type Role = Exclude<keyof Models, 'judges'> | 'judge';

export const AgentLimits = z.strictObject({
  /** These two are for each conversation. */
  maxSteps: wholeNumber(1, 1000).default(50),
  maxTokens: positive.default(2_000_000),
  /** In the prices' currency: for a collection, and for each evaluation or calibration apart. */
  maxSpend: role(amount),
  maxRepairs: wholeNumber(0, 50).default(5),
  maxRounds: wholeNumber(1, 100).default(20),
  commandTimeoutSeconds: seconds.default(300),
  replyTimeoutSeconds: seconds.default(600),
});

/** What an evaluation or a calibration keeps, in place of its collection's. */
export const ModelSetup = z.object({ models: Models, agents: AgentLimits });
export type ModelSetup = z.infer<typeof ModelSetup>;

export function modelsIn(models: Models): Model[] {
  return Object.values<Models[keyof Models]>(models).flatMap((each) => each ?? []);
}

/** Why these models cannot work together, if so. */
export function whyUnworkable({ models, agents }: ModelSetup): string | undefined {
  if (models.judges && !models.solver) return 'models.judges needs models.solver, whose attempt they read';
  if (models.repairer && !models.judges) return 'models.repairer needs models.judges, who say what to repair';
  const unpriced = modelsIn(models).find(({ inputPrice }) => inputPrice === undefined);
  if (agents.maxSpend === undefined || !unpriced) return undefined;
  return `agents.maxSpend needs the inputPrice and outputPrice of ${unpriced.model}; give 0 if it is free`;
}
