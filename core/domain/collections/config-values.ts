import { z } from 'zod';

/** People often put a number in quotes. */
const unquoted = (value: unknown) => (typeof value === 'string' && /^\d+(\.\d+)?$/.test(value) ? Number(value) : value);

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER) {
  return z.preprocess(unquoted, z.number().int().min(least).max(most));
}

export const count = wholeNumber(0);
export const positive = wholeNumber(1);
export const seconds = wholeNumber(1, 86_400);
export const amount = z.preprocess(unquoted, z.number('must be a plain number, such as 2.5').min(0));
/** YAML reads 18.20 as the number 18.2, which is another version. */
export const text = z.union(
  [z.string(), z.int().transform(String), z.boolean().transform(String)],
  'must be in quotes',
);
