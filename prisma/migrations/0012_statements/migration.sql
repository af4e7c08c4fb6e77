ALTER TABLE "Change" ADD COLUMN "originalStatement" TEXT;

CREATE TABLE "UncheckedStatement" (
    "candidateId" INTEGER NOT NULL,

    CONSTRAINT "UncheckedStatement_pkey" PRIMARY KEY ("candidateId")
);
ALTER TABLE "UncheckedStatement" ADD CONSTRAINT "UncheckedStatement_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Change"("candidateId") ON DELETE CASCADE ON UPDATE CASCADE;

INSERT INTO "UncheckedStatement"
SELECT c."id" FROM "Candidate" c JOIN "Change" h ON h."candidateId" = c."id" WHERE c."stage" <> 'harvest';

ALTER TABLE "Label" ADD COLUMN "textHash" TEXT;

-- A label that came before a screener hid anything was of the statement as it then read. The hash is textHashOf's.
UPDATE "Label" l SET "textHash" = encode(sha256(convert_to(
    encode(sha256(convert_to(coalesce((
        SELECT s."original" FROM "Screening" s WHERE s."candidateId" = l."candidateId" AND l."createdAt" < (
            SELECT min(d."createdAt") FROM "Decision" d
            WHERE d."candidateId" = l."candidateId" AND d."stage" = 'statement' AND d."outcome" = 'passed')
    ), h."statement"), 'UTF8')), 'hex')
    || encode(sha256(h."testPatch"), 'hex') || encode(sha256(h."fixPatch"), 'hex'), 'UTF8')), 'hex')
FROM "Change" h WHERE h."candidateId" = l."candidateId";

ALTER TABLE "Label" ALTER COLUMN "textHash" SET NOT NULL;

CREATE TABLE "PastLabel" (
    "id" INTEGER NOT NULL,
    "candidateId" INTEGER NOT NULL,
    "reviewerId" INTEGER NOT NULL,
    "role" TEXT NOT NULL,
    "answers" JSONB NOT NULL,
    "scores" JSONB NOT NULL,
    "confirms" BOOLEAN,
    "textHash" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "PastLabel_pkey" PRIMARY KEY ("id")
);
CREATE INDEX "PastLabel_candidateId_idx" ON "PastLabel"("candidateId");
ALTER TABLE "PastLabel" ADD CONSTRAINT "PastLabel_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Review"("candidateId") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "PastLabel" ADD CONSTRAINT "PastLabel_reviewerId_fkey" FOREIGN KEY ("reviewerId") REFERENCES "Reviewer"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
