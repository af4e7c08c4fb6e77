import { z } from 'zod';

/** How a run differs from the first, as the machines that grade a task later will. */
export const OtherMachine = z.strictObject({
  /** What its clock shows as the run starts. */
  date: z.iso.datetime(),
  hostname: z.string(),
  /** How many processors its tests may use. */
  processors: z.int().positive(),
});
export type OtherMachine = z.infer<typeof OtherMachine>;

/** Longer than a dataset stays in use. */
const YEARS_AHEAD = 10;

/**
 * Every second repeat is on another machine, each in another month, on another day of the week and at another hour. The
 * dates are the same all year, so that a task's lists do not depend on when it is collected.
 */
export function machineFor(repeat: number): OtherMachine | undefined {
  if (repeat % 2 === 1) return undefined;
  const turn = repeat / 2;
  const date = new Date(Date.UTC(new Date().getUTCFullYear() + YEARS_AHEAD, 0, turn * 164, turn * 15, 10));
  return { date: date.toISOString(), hostname: `grader-${repeat}`, processors: 1 };
}
