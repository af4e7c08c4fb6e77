import { z } from 'zod';

/** How a run differs from the first, as the machines that grade a task later will. */
export const OtherMachine = z.strictObject({
  /** How far ahead its clock is. */
  secondsAhead: z.int(),
  hostname: z.string(),
  /** How many processors its tests may use. */
  processors: z.int().positive(),
});
export type OtherMachine = z.infer<typeof OtherMachine>;

const HOUR = 3600;
const DAY = 24 * HOUR;
/** Longer than a dataset stays in use. */
const TEN_YEARS = 3652 * DAY;

/** Every second repeat is on another machine. Each has another month, day of the week and time of day. */
export function machineFor(repeat: number): OtherMachine | undefined {
  if (repeat % 2 === 1) return undefined;
  const secondsAhead = TEN_YEARS + (repeat / 2) * (164 * DAY + 11 * HOUR);
  return { secondsAhead, hostname: `grader-${repeat}`, processors: 1 };
}
