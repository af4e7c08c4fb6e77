import { Installation } from '../../core/models/installing.ts';
import type { ModelLabels } from '../../core/models/labels.ts';
import { Screening } from '../../core/models/screening.ts';
import type * as rows from '../generated/client.ts';
import { listRevisions } from './audits.ts';
import type { Database } from './database.ts';

export async function hasModelLabels(db: Database, collectionId: string): Promise<boolean> {
  const calls = await db.modelCall.count({ where: { collectionId }, take: 1 });
  return calls + (await db.split.count({ where: { collectionId, parentId: { not: null } } })) > 0;
}

/** Undefined for a task in which no model had a part. */
export async function getModelLabels(db: Database, id: number): Promise<ModelLabels | undefined> {
  const { screening, audit, builds, easyFor, split } = await db.candidate.findUniqueOrThrow({
    where: { id },
    select: {
      screening: true,
      audit: true,
      easyFor: true,
      split: true,
      builds: { where: { cause: null }, select: { installation: true }, orderBy: { id: 'desc' }, take: 1 },
    },
  });
  const installation = Installation.nullish().parse(builds[0]?.installation);
  const parts = {
    statement: screening && statementLabel(screening),
    recipe: installation ? { model: installation.model } : null,
    review: audit && (await reviewLabel(db, audit)),
    easy_for: split?.parentId ? easyFor : null,
  };
  return Object.values(parts).some(Boolean) ? { labelled_by: 'model', ...parts } : undefined;
}

function statementLabel({ model, label }: rows.Screening): ModelLabels['statement'] {
  const { verdict, codes, hints } = Screening.parse(label);
  return { model, verdict, codes, hidden_passages: hints.length };
}

async function reviewLabel(db: Database, audit: rows.Audit): Promise<ModelLabels['review']> {
  const { outcome, reason, revision } = audit;
  const revisions = await listRevisions(db, audit);
  const { trial, opinions = [] } = revisions.at(-1) ?? {};
  const models = { solver: trial?.model ?? null, judges: opinions.map(({ model }) => model) };
  const repairer = revisions[revision]?.repairer ?? null;
  // A repaired task says so even while it waits to be judged again.
  if (['pending', 'errored'].includes(outcome) && repairer === null) return null;
  return { ...models, repairer, outcome, reason, revision };
}
