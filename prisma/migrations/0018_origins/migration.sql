ALTER TABLE "Candidate" ADD COLUMN "origin" TEXT NOT NULL DEFAULT 'issue';

UPDATE "Candidate" SET "origin" = 'pair' WHERE "pull" ? 'currentCommit';

UPDATE "Candidate" c SET "origin" = 'pull' WHERE "origin" = 'issue' AND (
    "reason" IN ('no-linked-issue', 'pr-not-found')
    OR ("reason" IN ('not-default-branch', 'repo-gone') AND "pull" -> 'closingIssues' = '[]')
    OR EXISTS (SELECT FROM "Change" WHERE "candidateId" = c."id" AND 'waived-linked-issue' = ANY("flags")));
