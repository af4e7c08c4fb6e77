import type { Prisma } from '../generated/client.ts';

/** All but what people dropped, and what judges dropped and people have not yet decided. */
export const NOT_DROPPED: Prisma.CandidateWhereInput = {
  NOT: [
    { review: { is: { outcome: 'rejected' } } },
    { review: { is: { outcome: 'pending' } }, audit: { is: { outcome: 'rejected' } } },
  ],
};
