CREATE TABLE "Baseline" (
    "repositoryId" INTEGER NOT NULL,
    "commit" TEXT NOT NULL,
    "folder" TEXT NOT NULL,
    "content" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Baseline_pkey" PRIMARY KEY ("repositoryId","commit","folder")
);

ALTER TABLE "Baseline" ADD CONSTRAINT "Baseline_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;
