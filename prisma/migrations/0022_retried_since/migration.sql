ALTER TABLE "Collection" ADD COLUMN "retriedSince" TIMESTAMPTZ(3);
