CREATE TABLE "ImageCheck" (
    "candidateId" INTEGER NOT NULL,
    "attempt" INTEGER NOT NULL,
    "imageId" TEXT NOT NULL,
    "check" TEXT NOT NULL,

    CONSTRAINT "ImageCheck_pkey" PRIMARY KEY ("candidateId", "attempt", "imageId", "check")
);

CREATE TABLE "ResolvedFile" (
    "layer" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "sha256" TEXT NOT NULL,

    CONSTRAINT "ResolvedFile_pkey" PRIMARY KEY ("layer", "path")
);

ALTER TABLE "Environment" ADD COLUMN "isExported" BOOLEAN NOT NULL DEFAULT false;
