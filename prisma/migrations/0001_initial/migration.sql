-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateTable
CREATE TABLE "Collection" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "settings" JSONB NOT NULL,
    "waitingUntil" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Collection_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Search" (
    "collectionId" UUID NOT NULL,
    "language" TEXT NOT NULL,
    "cursor" JSONB,
    "done" BOOLEAN NOT NULL DEFAULT false,
    "error" TEXT,

    CONSTRAINT "Search_pkey" PRIMARY KEY ("collectionId","language")
);

-- CreateTable
CREATE TABLE "Repository" (
    "id" SERIAL NOT NULL,
    "collectionId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "githubId" BIGINT,
    "folder" TEXT,
    "foundBy" TEXT,
    "language" TEXT,
    "facts" JSONB,
    "allPulls" BOOLEAN NOT NULL DEFAULT true,
    "namedPulls" INTEGER[],
    "admitted" BOOLEAN NOT NULL DEFAULT false,
    "listedThrough" TIMESTAMPTZ(3),
    "openedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "outcome" TEXT NOT NULL DEFAULT 'pending',
    "reason" TEXT,
    "detail" TEXT,
    "attempt" INTEGER NOT NULL DEFAULT 1,

    CONSTRAINT "Repository_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Candidate" (
    "id" SERIAL NOT NULL,
    "collectionId" UUID NOT NULL,
    "repositoryId" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "publicId" TEXT NOT NULL,
    "pull" JSONB NOT NULL,
    "mergedAt" TIMESTAMPTZ(3),
    "named" BOOLEAN NOT NULL DEFAULT false,
    "stage" TEXT NOT NULL DEFAULT 'harvest',
    "outcome" TEXT NOT NULL DEFAULT 'pending',
    "reason" TEXT,
    "cause" TEXT,
    "detail" TEXT,
    "attempt" INTEGER NOT NULL DEFAULT 1,
    "openedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Candidate_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Change" (
    "candidateId" INTEGER NOT NULL,
    "baseCommit" TEXT NOT NULL,
    "resultCommit" TEXT NOT NULL,
    "method" TEXT NOT NULL,
    "testPatch" BYTEA NOT NULL,
    "fixPatch" BYTEA NOT NULL,
    "testFiles" TEXT[],
    "fixFiles" TEXT[],
    "fingerprint" TEXT NOT NULL,
    "issues" JSONB NOT NULL,
    "statement" TEXT NOT NULL,
    "statementSource" TEXT NOT NULL,
    "flags" TEXT[],

    CONSTRAINT "Change_pkey" PRIMARY KEY ("candidateId")
);

-- CreateTable
CREATE TABLE "Build" (
    "id" SERIAL NOT NULL,
    "candidateId" INTEGER NOT NULL,
    "attempt" INTEGER NOT NULL,
    "rung" INTEGER NOT NULL,
    "origin" TEXT NOT NULL,
    "recipe" JSONB NOT NULL,
    "layer" TEXT NOT NULL,
    "failedLayer" TEXT,
    "cause" TEXT,
    "log" TEXT NOT NULL,
    "durationMs" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Build_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Environment" (
    "candidateId" INTEGER NOT NULL,
    "recipe" JSONB NOT NULL,
    "image" TEXT NOT NULL,
    "architecture" TEXT NOT NULL,
    "scope" JSONB NOT NULL,
    "flags" TEXT[],

    CONSTRAINT "Environment_pkey" PRIMARY KEY ("candidateId")
);

-- CreateTable
CREATE TABLE "Blob" (
    "sha256" TEXT NOT NULL,
    "content" BYTEA NOT NULL,

    CONSTRAINT "Blob_pkey" PRIMARY KEY ("sha256")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" SERIAL NOT NULL,
    "key" TEXT NOT NULL,
    "candidateId" INTEGER NOT NULL,
    "attempt" INTEGER NOT NULL,
    "imageId" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "repeat" INTEGER NOT NULL,
    "scope" JSONB NOT NULL,
    "graderVersion" INTEGER NOT NULL,
    "result" JSONB NOT NULL,
    "log" TEXT NOT NULL,
    "durationMs" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Verdict" (
    "candidateId" INTEGER NOT NULL,
    "imageId" TEXT NOT NULL,
    "baseRun" TEXT NOT NULL,
    "testRun" TEXT NOT NULL,
    "fixRun" TEXT NOT NULL,
    "signal" TEXT,
    "failToPass" TEXT[],
    "passToPass" TEXT[],
    "skipToPass" TEXT[],
    "noneToPass" TEXT[],
    "regressions" TEXT[],
    "anomalies" TEXT[],
    "flaky" TEXT[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Verdict_pkey" PRIMARY KEY ("candidateId")
);

-- CreateTable
CREATE TABLE "Decision" (
    "id" SERIAL NOT NULL,
    "repositoryId" INTEGER NOT NULL,
    "candidateId" INTEGER,
    "attempt" INTEGER NOT NULL,
    "stage" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "reason" TEXT,
    "evidence" TEXT[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Decision_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Collection_name_key" ON "Collection"("name");

-- CreateIndex
CREATE UNIQUE INDEX "Repository_collectionId_key_key" ON "Repository"("collectionId", "key");

-- CreateIndex
CREATE UNIQUE INDEX "Repository_collectionId_githubId_key" ON "Repository"("collectionId", "githubId");

-- CreateIndex
CREATE INDEX "Candidate_collectionId_publicId_idx" ON "Candidate"("collectionId", "publicId");

-- CreateIndex
CREATE INDEX "Candidate_collectionId_stage_outcome_reason_idx" ON "Candidate"("collectionId", "stage", "outcome", "reason");

-- CreateIndex
CREATE INDEX "Candidate_repositoryId_outcome_stage_mergedAt_idx" ON "Candidate"("repositoryId", "outcome", "stage", "mergedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Candidate_repositoryId_number_key" ON "Candidate"("repositoryId", "number");

-- CreateIndex
CREATE INDEX "Change_fingerprint_idx" ON "Change"("fingerprint");

-- CreateIndex
CREATE INDEX "Build_failedLayer_idx" ON "Build"("failedLayer");

-- CreateIndex
CREATE UNIQUE INDEX "Build_candidateId_attempt_rung_key" ON "Build"("candidateId", "attempt", "rung");

-- CreateIndex
CREATE UNIQUE INDEX "Run_key_key" ON "Run"("key");

-- CreateIndex
CREATE INDEX "Run_candidateId_idx" ON "Run"("candidateId");

-- CreateIndex
CREATE INDEX "Decision_repositoryId_candidateId_idx" ON "Decision"("repositoryId", "candidateId");

-- CreateIndex
CREATE INDEX "Decision_candidateId_idx" ON "Decision"("candidateId");

-- AddForeignKey
ALTER TABLE "Search" ADD CONSTRAINT "Search_collectionId_fkey" FOREIGN KEY ("collectionId") REFERENCES "Collection"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Repository" ADD CONSTRAINT "Repository_collectionId_fkey" FOREIGN KEY ("collectionId") REFERENCES "Collection"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Candidate" ADD CONSTRAINT "Candidate_collectionId_fkey" FOREIGN KEY ("collectionId") REFERENCES "Collection"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Candidate" ADD CONSTRAINT "Candidate_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Change" ADD CONSTRAINT "Change_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Candidate"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Build" ADD CONSTRAINT "Build_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Candidate"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Environment" ADD CONSTRAINT "Environment_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Candidate"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Candidate"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Verdict" ADD CONSTRAINT "Verdict_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Candidate"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Candidate"("id") ON DELETE CASCADE ON UPDATE CASCADE;
