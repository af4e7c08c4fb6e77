import type { z } from 'zod';

/** Undefined for text that is not JSON of this shape, as when a program failed or was cut short. */
export function parseJson<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}
