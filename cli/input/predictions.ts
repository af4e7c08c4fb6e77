import { basename } from 'node:path';
import { UsageError } from '../../core/domain/errors.ts';
import { absencesOf, type Row } from '../../core/domain/evaluations/absences.ts';
import type { Intake } from '../../core/domain/evaluations/evaluation.ts';
import { asCandidateId } from '../../core/domain/repositories/repository.ts';
import { parsePrediction, type PredictionRow } from '../../datasets/readers/predictions.ts';
import { getChange } from '../../prisma/store/candidates.ts';
import type { Database } from '../../prisma/store/database.ts';
import type { NewPrediction } from '../../prisma/store/evaluations.ts';
import type { TaskEntry } from '../../prisma/store/tasks.ts';
import { readDataset } from './dataset-file.ts';

export type PredictionSource = 'gold' | 'empty' | { path: string; rows: PredictionRow[] };

const MAX_PATCH_MB = 100;

export async function readPredictionSources(names: readonly string[]): Promise<PredictionSource[]> {
  const sources: PredictionSource[] = [];
  for (const path of names) {
    const rows = path === 'gold' || path === 'empty' ? path : await readDataset(path, parsePrediction);
    sources.push(typeof rows === 'string' ? rows : { path, rows });
    const huge = typeof rows === 'string' ? undefined : rows.find(({ patch }) => patch.length > MAX_PATCH_MB * 2 ** 20);
    if (huge)
      throw new UsageError(
        `${path}: the patch for ${huge.id} is over the limit of ${MAX_PATCH_MB} MB. Leave build outputs out of it.`,
      );
  }
  return sources;
}

/** Gives each row to its task. `chosen` are those of `all` that the command's filters leave. */
export async function matchPredictions(
  db: Database,
  sources: readonly PredictionSource[],
  all: TaskEntry[],
  chosen: TaskEntry[],
) {
  const byId = new Map(all.map((task) => [task.id.toLowerCase(), task]));
  const wanted = new Set(chosen.map(({ id }) => id));
  const names = sources.map((source) => (typeof source === 'string' ? source : basename(source.path)));
  const intake: Intake = {
    sources: names,
    unknown: [],
    filteredOut: [],
    duplicates: [],
    emptyPatches: [],
    missing: [],
  };
  const predictions: NewPrediction[] = [];
  function add({ id, candidateId }: TaskEntry, model: string | null, patch: Buffer): void {
    if (patch.toString().trim() === '') intake.emptyPatches.push(id);
    predictions.push({ candidateId, model, patch });
  }

  const files: Row[][] = [];
  for (const source of sources) {
    if (typeof source === 'string') {
      files.push(chosen.map(({ id }) => ({ id, model: source })));
      for (const task of chosen)
        add(task, source, source === 'gold' ? (await getChange(db, task.candidateId)).fixPatch : Buffer.of());
      continue;
    }
    const seen = new Set<string>();
    const rows: Row[] = [];
    files.push(rows);
    for (const { id, model, patch } of source.rows) {
      const task = byId.get(asCandidateId(id.toLowerCase()));
      rows.push({ id: task && wanted.has(task.id) ? task.id : undefined, model });
      if (!task) intake.unknown.push(id);
      else if (!wanted.has(task.id)) intake.filteredOut.push(task.id);
      else {
        const key = JSON.stringify([task.id, model]);
        if (seen.has(key)) intake.duplicates.push(task.id);
        seen.add(key);
        add(task, model, Buffer.from(patch));
      }
    }
  }
  const predicted = new Set(predictions.map(({ candidateId }) => candidateId));
  intake.missing = chosen.filter(({ candidateId }) => !predicted.has(candidateId)).map(({ id }) => id);
  intake.absent = absencesOf(files, [...wanted]);
  return { predictions, intake };
}
