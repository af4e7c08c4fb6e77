import { z } from 'zod';

/** What a lockfile says about a repository, or about one package in it. */
const Pin = z.object({ path: z.string(), tag: z.string().optional(), commit: z.string().optional() });
export type Pin = z.infer<typeof Pin>;

/** What the recipe tells `fill-gopath`. */
export const GopathJob = z.object({
  /** The import paths that the project goes by. */
  own: z.array(z.string()),
  imports: z.array(z.string()),
  pins: z.array(Pin),
  date: z.string(),
});
export type GopathJob = z.infer<typeof GopathJob>;
