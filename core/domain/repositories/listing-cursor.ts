import { z } from 'zod';

/** Where the listing of a repository's pull requests goes on. */
export const ListingCursor = z.object({
  after: z.string().nullable(),
  /** Of the next page. */
  size: z.number().optional(),
  /** The update time of the first pull request listed. The next listing goes back only this far. */
  newest: z.string().optional(),
  /** This is the second pass, for what was updated, and so moved to the front, while the first went on. */
  isCatchingUp: z.boolean(),
});
export type ListingCursor = z.infer<typeof ListingCursor>;
