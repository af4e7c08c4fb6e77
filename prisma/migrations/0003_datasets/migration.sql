-- AlterTable
ALTER TABLE "Candidate" ADD COLUMN     "splitId" INTEGER;

-- AlterTable
ALTER TABLE "Verdict" ADD COLUMN     "newNames" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- CreateTable
CREATE TABLE "Exclusion" (
    "collectionId" UUID NOT NULL,
    "key" TEXT NOT NULL,
    "source" TEXT NOT NULL,

    CONSTRAINT "Exclusion_pkey" PRIMARY KEY ("collectionId","key")
);

-- CreateTable
CREATE TABLE "Split" (
    "id" SERIAL NOT NULL,
    "collectionId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "seed" INTEGER NOT NULL,

    CONSTRAINT "Split_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Claim" (
    "repositoryId" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "instanceId" TEXT NOT NULL,
    "pull" JSONB NOT NULL,
    "baseCommit" TEXT NOT NULL,
    "testPatch" BYTEA NOT NULL,
    "fixPatch" BYTEA NOT NULL,
    "issues" JSONB NOT NULL,
    "statement" TEXT NOT NULL,
    "failToPass" TEXT[],
    "passToPass" TEXT[],

    CONSTRAINT "Claim_pkey" PRIMARY KEY ("repositoryId","number")
);

-- CreateTable
CREATE TABLE "Evaluation" (
    "id" SERIAL NOT NULL,
    "collectionId" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "intake" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Evaluation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Prediction" (
    "id" SERIAL NOT NULL,
    "evaluationId" INTEGER NOT NULL,
    "candidateId" INTEGER NOT NULL,
    "attempt" INTEGER NOT NULL,
    "model" TEXT,
    "patch" BYTEA NOT NULL,
    "outcome" TEXT NOT NULL DEFAULT 'pending',
    "grade" JSONB,
    "reason" TEXT,
    "detail" TEXT,
    "imageId" TEXT,
    "graderVersion" INTEGER,
    "log" TEXT,
    "durationMs" INTEGER,

    CONSTRAINT "Prediction_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Split_collectionId_name_key" ON "Split"("collectionId", "name");

-- CreateIndex
CREATE UNIQUE INDEX "Evaluation_collectionId_number_key" ON "Evaluation"("collectionId", "number");

-- CreateIndex
CREATE INDEX "Prediction_evaluationId_outcome_idx" ON "Prediction"("evaluationId", "outcome");

-- CreateIndex
CREATE INDEX "Prediction_candidateId_idx" ON "Prediction"("candidateId");

-- CreateIndex
CREATE UNIQUE INDEX "Prediction_evaluationId_candidateId_attempt_key" ON "Prediction"("evaluationId", "candidateId", "attempt");

-- CreateIndex
CREATE INDEX "Candidate_splitId_idx" ON "Candidate"("splitId");

-- AddForeignKey
ALTER TABLE "Candidate" ADD CONSTRAINT "Candidate_splitId_fkey" FOREIGN KEY ("splitId") REFERENCES "Split"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Exclusion" ADD CONSTRAINT "Exclusion_collectionId_fkey" FOREIGN KEY ("collectionId") REFERENCES "Collection"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Split" ADD CONSTRAINT "Split_collectionId_fkey" FOREIGN KEY ("collectionId") REFERENCES "Collection"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Claim" ADD CONSTRAINT "Claim_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Evaluation" ADD CONSTRAINT "Evaluation_collectionId_fkey" FOREIGN KEY ("collectionId") REFERENCES "Collection"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Prediction" ADD CONSTRAINT "Prediction_evaluationId_fkey" FOREIGN KEY ("evaluationId") REFERENCES "Evaluation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Prediction" ADD CONSTRAINT "Prediction_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Candidate"("id") ON DELETE CASCADE ON UPDATE CASCADE;

