CREATE TABLE "LiveLog" (
    "candidateId" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "seconds" INTEGER NOT NULL,
    "lineCount" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "seenAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "LiveLog_pkey" PRIMARY KEY ("candidateId")
);

ALTER TABLE "LiveLog" ADD CONSTRAINT "LiveLog_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Candidate"("id") ON DELETE CASCADE ON UPDATE CASCADE;
