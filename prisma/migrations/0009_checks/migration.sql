ALTER TABLE "Verdict" ADD COLUMN "graderVersion" INTEGER;

UPDATE "Verdict" v SET "graderVersion" = r."graderVersion" FROM "Run" r WHERE r."key" = v."fixRun";

ALTER TABLE "Build" ADD COLUMN "limits" TEXT;
