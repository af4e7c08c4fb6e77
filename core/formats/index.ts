import type { Format } from './format.ts';
import { multiSweBenchRow } from './multi-swe-bench.ts';
import type { FormatName } from './names.ts';
import { sweBenchRow } from './swe-bench.ts';

export const FORMATS: Record<FormatName, Format> = {
  'multi-swe-bench': multiSweBenchRow,
  'swe-bench': sweBenchRow,
};
