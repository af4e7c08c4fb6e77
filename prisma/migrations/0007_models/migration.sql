ALTER TABLE "Candidate" ADD COLUMN     "easyFor" TEXT;

ALTER TABLE "Build" ADD COLUMN     "installation" JSONB;

ALTER TABLE "Run" ADD COLUMN     "revision" INTEGER NOT NULL DEFAULT 0;

ALTER TABLE "Split" ADD COLUMN     "parentId" INTEGER;

ALTER TABLE "Evaluation" ADD COLUMN     "setup" JSONB;

ALTER TABLE "Prediction" ALTER COLUMN "patch" DROP NOT NULL;

ALTER TABLE "Review" ADD COLUMN     "byPeople" BOOLEAN NOT NULL DEFAULT true;

CREATE TABLE "ModelCall" (
    "id" SERIAL NOT NULL,
    "collectionId" UUID NOT NULL,
    "purse" TEXT NOT NULL,
    "candidateId" INTEGER NOT NULL,
    "role" TEXT NOT NULL,
    "occasion" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "step" INTEGER NOT NULL,
    "reply" JSONB NOT NULL,
    "outputs" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "inputTokens" INTEGER NOT NULL,
    "outputTokens" INTEGER NOT NULL,
    "cost" DOUBLE PRECISION,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ModelCall_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Screening" (
    "candidateId" INTEGER NOT NULL,
    "model" TEXT NOT NULL,
    "label" JSONB NOT NULL,
    "original" TEXT NOT NULL,

    CONSTRAINT "Screening_pkey" PRIMARY KEY ("candidateId")
);

CREATE TABLE "Audit" (
    "candidateId" INTEGER NOT NULL,
    "attempt" INTEGER NOT NULL DEFAULT 1,
    "setup" JSONB,
    "outcome" TEXT NOT NULL DEFAULT 'pending',
    "reason" TEXT,
    "detail" TEXT,
    "revision" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Audit_pkey" PRIMARY KEY ("candidateId")
);

CREATE TABLE "Revision" (
    "candidateId" INTEGER NOT NULL,
    "attempt" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "frozen" TEXT NOT NULL,
    "testPatch" BYTEA NOT NULL,
    "testFiles" TEXT[],
    "addendum" TEXT,
    "repairer" TEXT,
    "verdict" JSONB,
    "trial" JSONB,
    "opinions" JSONB NOT NULL DEFAULT '[]',
    "refusals" TEXT[] DEFAULT ARRAY[]::TEXT[],

    CONSTRAINT "Revision_pkey" PRIMARY KEY ("candidateId","attempt","number")
);

CREATE INDEX "ModelCall_collectionId_purse_cost_idx" ON "ModelCall"("collectionId", "purse", "cost");

CREATE UNIQUE INDEX "ModelCall_candidateId_role_occasion_model_step_key" ON "ModelCall"("candidateId", "role", "occasion", "model", "step");

CREATE INDEX "Audit_outcome_idx" ON "Audit"("outcome");

CREATE UNIQUE INDEX "Split_parentId_key" ON "Split"("parentId");

ALTER TABLE "Split" ADD CONSTRAINT "Split_parentId_fkey" FOREIGN KEY ("parentId") REFERENCES "Split"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "ModelCall" ADD CONSTRAINT "ModelCall_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Candidate"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Screening" ADD CONSTRAINT "Screening_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Candidate"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Audit" ADD CONSTRAINT "Audit_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Candidate"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Revision" ADD CONSTRAINT "Revision_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Candidate"("id") ON DELETE CASCADE ON UPDATE CASCADE;

