import type { Format } from './format.ts';
import { harbor } from './harbor.ts';
import { multiSweBench } from './multi-swe-bench.ts';
import type { FormatName } from './names.ts';
import { sweBench } from './swe-bench.ts';
import { sweRebench } from './swe-rebench.ts';

export const FORMATS: Record<FormatName, Format> = {
  'multi-swe-bench': multiSweBench,
  'swe-bench': sweBench,
  'swe-rebench': sweRebench,
  harbor,
};
