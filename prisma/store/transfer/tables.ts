// The rows that go with a collection to another database. Evaluations, drafts and logins stay behind.
import { Prisma } from '../../generated/client.ts';

export interface Scope {
  collectionId: string;
  /** The keys of its stored lockfiles. */
  layers: string[];
}

const candidates = (id: string) => Prisma.sql`SELECT "id" FROM "Candidate" WHERE "collectionId" = ${id}::uuid`;
const ofCollection = ({ collectionId }: Scope) => Prisma.sql`"collectionId" = ${collectionId}::uuid`;
const ofRepository = (scope: Scope) =>
  Prisma.sql`"repositoryId" IN (SELECT "id" FROM "Repository" WHERE ${ofCollection(scope)})`;
const ofCandidate = ({ collectionId }: Scope) => Prisma.sql`"candidateId" IN (${candidates(collectionId)})`;
const ofLayers = ({ layers }: Scope) => Prisma.sql`"layer" = ANY(${layers}::text[])`;

/** Each table's condition. A table comes after those that it refers to. */
export const TABLES = {
  Collection: ({ collectionId }: Scope) => Prisma.sql`"id" = ${collectionId}::uuid`,
  Search: ofCollection,
  Exclusion: ofCollection,
  Split: ofCollection,
  Repository: ofCollection,
  Claim: ofRepository,
  Baseline: ofRepository,
  Candidate: ofCollection,
  Decision: ofRepository,
  Change: ofCandidate,
  Screening: ofCandidate,
  Build: ofCandidate,
  Environment: ofCandidate,
  Run: ofCandidate,
  Verdict: ofCandidate,
  Strength: ofCandidate,
  ImageCheck: ofCandidate,
  Audit: ofCandidate,
  Revision: ofCandidate,
  ModelCall: (scope: Scope) => Prisma.sql`${ofCollection(scope)} AND "purse" NOT LIKE 'evaluation %'`,
  Reviewer: (scope: Scope) => Prisma.sql`"id" IN (
    SELECT "reviewerId" FROM "Label" WHERE ${ofCandidate(scope)}
    UNION SELECT "reviewerId" FROM "PastLabel" WHERE ${ofCandidate(scope)}
    UNION SELECT "reviewerId" FROM "LabelView" WHERE ${ofCandidate(scope)})`,
  Review: ofCandidate,
  Label: ofCandidate,
  PastLabel: ofCandidate,
  LabelView: ofCandidate,
  ResolvedFile: ofLayers,
  Blob: (scope: Scope) => Prisma.sql`"sha256" IN (
    SELECT jsonb_path_query("recipe", '$.dependencies.files[*].sha256') #>> '{}' FROM "Build" WHERE ${ofCandidate(scope)}
    UNION SELECT "sha256" FROM "ResolvedFile" WHERE ${ofLayers(scope)})`,
};
export type Table = keyof typeof TABLES;
export const TABLE_NAMES = Object.keys(TABLES) as Table[];

/** These number their rows, and each has the order of its numbers. Labels keep theirs when they are set aside. */
export const SEQUENCES: Partial<Record<Table, Table>> = {
  ...{ Split: 'Split', Repository: 'Repository', Candidate: 'Candidate', Decision: 'Decision', Build: 'Build' },
  ...{ Run: 'Run', ModelCall: 'ModelCall', Reviewer: 'Reviewer', Label: 'Label', PastLabel: 'Label' },
};

/** Secrets, and what says how this machine's workers were getting on. */
export const LEFT_BEHIND = [
  'passwordHash',
  'formKey',
  'turn',
  'buildLease',
  'host',
  'movedFrom',
  'waitingUntil',
  'retriedSince',
];
