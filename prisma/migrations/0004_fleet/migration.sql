ALTER TABLE "Collection" ADD COLUMN "architecture" TEXT;

UPDATE "Collection" SET "architecture" = (
    SELECT mode() WITHIN GROUP (ORDER BY e."architecture")
    FROM "Environment" e JOIN "Candidate" c ON c."id" = e."candidateId"
    WHERE c."collectionId" = "Collection"."id"
);

ALTER TABLE "Repository" ADD COLUMN "cursor" JSONB,
ADD COLUMN "turn" TEXT,
ADD COLUMN "servedAt" TIMESTAMPTZ(3);

ALTER TABLE "Candidate" ADD COLUMN "host" TEXT,
ADD COLUMN "movedFrom" TEXT;

CREATE INDEX "Candidate_movedFrom_idx" ON "Candidate"("movedFrom");

CREATE TABLE "Worker" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "queue" TEXT NOT NULL,
    "host" TEXT,
    "architecture" TEXT,
    "slots" INTEGER NOT NULL,
    "busy" INTEGER NOT NULL,
    "problem" TEXT,
    "seenAt" TIMESTAMPTZ(3) NOT NULL,
    "stopped" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Worker_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "ImageUse" (
    "host" TEXT NOT NULL,
    "tag" TEXT NOT NULL,
    "usedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "ImageUse_pkey" PRIMARY KEY ("host","tag")
);

CREATE INDEX "ImageUse_tag_idx" ON "ImageUse"("tag");
