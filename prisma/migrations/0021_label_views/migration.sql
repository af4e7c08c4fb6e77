CREATE TABLE "LabelView" (
    "candidateId" INTEGER NOT NULL,
    "reviewerId" INTEGER NOT NULL,

    CONSTRAINT "LabelView_pkey" PRIMARY KEY ("candidateId","reviewerId")
);

ALTER TABLE "LabelView" ADD CONSTRAINT "LabelView_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Review"("candidateId") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "LabelView" ADD CONSTRAINT "LabelView_reviewerId_fkey" FOREIGN KEY ("reviewerId") REFERENCES "Reviewer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Whoever has begun a settlement has read the labels.
INSERT INTO "LabelView" SELECT "candidateId", "reviewerId" FROM "Draft" WHERE "role" = 'settle';
