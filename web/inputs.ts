// Schemas and parsers for query strings and forms.
import { z } from 'zod';
import { UsageError } from '../core/domain/errors.ts';
import { ORIGIN_NAMES } from '../core/domain/origins.ts';
import { FUNNEL_STAGES } from '../core/domain/stages.ts';
import { CAUSES, OUTCOMES, type Cause } from '../core/domain/vocabulary.ts';
import type { RequestContext } from './context.ts';

export const Text = z
  .string()
  .max(500)
  .regex(/^[^\0]*$/, 'has a NUL');
export const CauseName = z.enum(Object.keys(CAUSES) as Cause[]);
export const PageNumber = z.coerce.number().int().min(1).max(1_000_000).default(1);

export const Part = z.object({ repo: Text.optional(), language: Text.optional() });

const several = <T extends z.ZodType>(item: T) =>
  z.preprocess((value) => [value].flat(), z.array(item).max(100)).optional();

export const Selection = z.object({
  stage: several(z.enum(FUNNEL_STAGES)),
  outcome: several(z.enum(OUTCOMES)),
  reason: several(Text),
  cause: several(CauseName),
  origin: several(z.enum(ORIGIN_NAMES)),
  repo: several(Text),
  language: several(Text),
  step: several(Text),
  split: Text.optional(),
  search: Text.trim().optional(),
});

function parsed<T>(schema: z.ZodType<T>, given: unknown): T {
  const { data, error } = schema.safeParse(given);
  if (!error) return data;
  throw new UsageError(error.issues.map(({ path, message }) => `${String(path[0])}: ${message}.`).join(' '));
}

/** A form sends its empty fields too, and those count as not given. */
export function queryOf<T>(c: RequestContext, schema: z.ZodType<T>): T {
  const given = Object.entries(c.req.queries()).flatMap(([name, all]) => {
    const values = all.filter(Boolean);
    return values.length > 0 ? [[name, values.length > 1 ? values : values[0]]] : [];
  });
  return parsed(schema, Object.fromEntries(given));
}

export async function formOf<T>(c: RequestContext, schema: z.ZodType<T>): Promise<T> {
  return parsed(schema, await c.req.parseBody());
}
