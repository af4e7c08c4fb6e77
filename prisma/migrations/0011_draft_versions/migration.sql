ALTER TABLE "Draft" ADD COLUMN "version" UUID NOT NULL DEFAULT gen_random_uuid(),
ADD COLUMN "setAside" JSONB NOT NULL DEFAULT '[]';

ALTER TABLE "Reviewer" ADD COLUMN "formKey" UUID NOT NULL DEFAULT gen_random_uuid();

CREATE UNIQUE INDEX "Reviewer_formKey_key" ON "Reviewer"("formKey");
