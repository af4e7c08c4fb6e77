CREATE TABLE "Round" (
    "predictionId" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "maxRounds" INTEGER NOT NULL,
    "start" INTEGER NOT NULL,
    "target" INTEGER NOT NULL,
    "passed" INTEGER NOT NULL,
    "requirements" JSONB,
    "patch" BYTEA NOT NULL,
    "isDiscarded" BOOLEAN NOT NULL,
    "failing" TEXT[],
    "broken" TEXT[],
    "log" TEXT NOT NULL,
    "note" TEXT,

    CONSTRAINT "Round_pkey" PRIMARY KEY ("predictionId","number")
);

ALTER TABLE "Round" ADD CONSTRAINT "Round_predictionId_fkey" FOREIGN KEY ("predictionId") REFERENCES "Prediction"("id") ON DELETE CASCADE ON UPDATE CASCADE;

