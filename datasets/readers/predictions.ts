import { z } from 'zod';
import { candidateId } from '../../core/domain/repositories/repository.ts';
import { parseRow, PullNumber, Text } from './fields.ts';
import type { RawRow } from './json-rows.ts';

export interface PredictionRow {
  id: string;
  model: string | null;
  patch: string;
}

/** Null is an agent that gave up, but a field that is not there is more likely misspelt. */
const Patch = Text.nullable().transform((patch) => patch ?? '');
const Model = z.coerce.string().nullish();

const sweBench = z
  .object({ instance_id: Text.trim().min(1, 'is empty'), model_name_or_path: Model, model_patch: Patch })
  .transform((row) => ({ id: row.instance_id, model: row.model_name_or_path ?? null, patch: row.model_patch }));

const multiSweBench = z
  .object({ org: Text.trim(), repo: Text.trim(), number: PullNumber, model_name_or_path: Model, fix_patch: Patch })
  .transform((row) => ({
    id: candidateId(`${row.org}/${row.repo}`, row.number),
    model: row.model_name_or_path ?? null,
    patch: row.fix_patch,
  }));

export function parsePrediction(row: RawRow): PredictionRow {
  return parseRow(row, { sweBench, multiSweBench });
}
