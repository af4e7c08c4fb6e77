CREATE TABLE "RecordedFault" (
    "key" TEXT NOT NULL,

    CONSTRAINT "RecordedFault_pkey" PRIMARY KEY ("key")
);
