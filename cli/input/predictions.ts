import { UsageError } from '../../core/domain/errors.ts';
import { parsePrediction, type PredictionRow } from '../../datasets/readers/predictions.ts';
import type { PredictionSource } from '../../operations/evaluations/predictions.ts';
import { readDataset } from './dataset-file.ts';

const MAX_PATCH_MB = 100;

export async function readPredictionSources(names: readonly string[]): Promise<PredictionSource[]> {
  const sources: PredictionSource[] = [];
  for (const path of names) {
    sources.push(path === 'gold' || path === 'empty' ? path : { path, rows: await readPredictions(path) });
  }
  return sources;
}

async function readPredictions(path: string): Promise<PredictionRow[]> {
  const rows = await readDataset(path, parsePrediction);
  const huge = rows.find(({ patch }) => patch.length > MAX_PATCH_MB * 2 ** 20);
  if (!huge) return rows;
  throw new UsageError(
    `${path}: the patch for ${huge.id} is over the limit of ${MAX_PATCH_MB} MB. Leave build outputs out of it.`,
  );
}
