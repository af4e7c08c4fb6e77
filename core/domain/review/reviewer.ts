import { UsageError } from '../errors.ts';

export interface Reviewer {
  id: number;
  name: string;
}

/** `key` is the same for a name however it is typed. */
export function reviewerName(text: string): { name: string; key: string } {
  const name = text.normalize('NFKC').trim().replace(/\s+/g, ' ');
  if (/^[\p{L}\p{N}][\p{L}\p{M}\p{N} .@'’_+-]{0,63}$/u.test(name)) return { name, key: name.toLowerCase() };
  throw new UsageError(
    "Give a name of up to 64 letters, digits, spaces and .@'_+- that starts with a letter or digit.",
  );
}
