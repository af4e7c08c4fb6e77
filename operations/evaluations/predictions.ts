import { basename } from 'node:path';
import { absencesOf, type Row } from '../../core/domain/evaluations/absences.ts';
import type { Intake } from '../../core/domain/evaluations/evaluation.ts';
import { asCandidateId } from '../../core/domain/repositories/repository.ts';
import { modelsIn, type ModelSetup } from '../../core/models/config.ts';
import { unique } from '../../core/util/text.ts';
import type { PredictionRow } from '../../datasets/readers/predictions.ts';
import { getChange } from '../../prisma/store/candidates.ts';
import type { Database } from '../../prisma/store/database.ts';
import type { NewPrediction } from '../../prisma/store/evaluations.ts';
import type { TaskEntry } from '../../prisma/store/tasks.ts';

export type PredictionSource = 'gold' | 'empty' | { path: string; rows: PredictionRow[] };

/** Matches each row with its task. `chosen` are those of `all` that pass the filters. */
export async function matchPredictions(
  db: Database,
  sources: readonly PredictionSource[],
  all: TaskEntry[],
  chosen: TaskEntry[],
) {
  const byId = new Map(all.map((task) => [task.id.toLowerCase(), task]));
  const wanted = new Set(chosen.map(({ id }) => id));
  const names = sources.map((source) => (typeof source === 'string' ? source : basename(source.path)));
  const intake = emptyIntake(names);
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

/** Predictions with no patch yet, which the models of `setup` are to write. */
export function predictionsToWrite(setup: ModelSetup, tasks: readonly TaskEntry[], attempts: number) {
  const model = unique(modelsIn(setup.models).map((each) => each.model)).join(' and ');
  const predictions = tasks.flatMap(({ candidateId }) =>
    Array.from({ length: attempts }, (): NewPrediction => ({ candidateId, model, patch: null })),
  );
  return { predictions, intake: { ...emptyIntake([model]), absent: [{ model, ids: [] }] }, setup };
}

function emptyIntake(sources: string[]): Intake {
  return { sources, unknown: [], filteredOut: [], duplicates: [], emptyPatches: [], missing: [] };
}
