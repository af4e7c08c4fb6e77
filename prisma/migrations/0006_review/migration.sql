CREATE TABLE "Reviewer" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "passwordHash" TEXT,

    CONSTRAINT "Reviewer_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Login" (
    "tokenHash" TEXT NOT NULL,
    "reviewerId" INTEGER NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Login_pkey" PRIMARY KEY ("tokenHash")
);

CREATE TABLE "Review" (
    "candidateId" INTEGER NOT NULL,
    "isSampled" BOOLEAN NOT NULL,
    "step" TEXT NOT NULL DEFAULT 'label',
    "outcome" TEXT NOT NULL DEFAULT 'pending',
    "reason" TEXT,
    "scores" JSONB,

    CONSTRAINT "Review_pkey" PRIMARY KEY ("candidateId")
);

CREATE TABLE "Label" (
    "id" SERIAL NOT NULL,
    "candidateId" INTEGER NOT NULL,
    "reviewerId" INTEGER NOT NULL,
    "role" TEXT NOT NULL,
    "answers" JSONB NOT NULL,
    "scores" JSONB NOT NULL,
    "confirms" BOOLEAN,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Label_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Draft" (
    "candidateId" INTEGER NOT NULL,
    "reviewerId" INTEGER NOT NULL,
    "role" TEXT NOT NULL,
    "answers" JSONB NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Draft_pkey" PRIMARY KEY ("candidateId","reviewerId","role")
);

CREATE UNIQUE INDEX "Reviewer_key_key" ON "Reviewer"("key");

CREATE INDEX "Label_candidateId_idx" ON "Label"("candidateId");

ALTER TABLE "Login" ADD CONSTRAINT "Login_reviewerId_fkey" FOREIGN KEY ("reviewerId") REFERENCES "Reviewer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Review" ADD CONSTRAINT "Review_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Candidate"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Label" ADD CONSTRAINT "Label_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Review"("candidateId") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Label" ADD CONSTRAINT "Label_reviewerId_fkey" FOREIGN KEY ("reviewerId") REFERENCES "Reviewer"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "Draft" ADD CONSTRAINT "Draft_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Review"("candidateId") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Draft" ADD CONSTRAINT "Draft_reviewerId_fkey" FOREIGN KEY ("reviewerId") REFERENCES "Reviewer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

