import { z } from 'zod';

/** What the recipe tells the installer. */
export const Settings = z.object({
  uv: z.string(),
  /** The project's interpreter. */
  python: z.string(),
  /** Its version, if uv only resolves for it and pip installs. */
  oldPython: z.string().optional(),
  /** uv's options for the dates. */
  dates: z.array(z.string()),
  onlyWheels: z.array(z.string()),
  /** The checkout's own packages, of which no release may be installed. */
  absent: z.array(z.string()),
  /** What the project itself requires, and not only its tests. */
  required: z.array(z.string()),
  /** What the tests were seen to import. */
  imported: z.array(z.string()),
});
export type Settings = z.infer<typeof Settings>;

/** By package: the version to take, an empty string for any, or null to leave it out. */
export const Changes = z.record(z.string(), z.string().nullable());
export type Changes = z.infer<typeof Changes>;
