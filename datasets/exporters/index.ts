import type { Format } from './format.ts';
import { harbor } from './harbor.ts';
import { multiSweBench } from './multi-swe-bench.ts';
import type { FormatName } from './names.ts';
import { sweBench } from './swe-bench.ts';
import { sweRebench } from './swe-rebench.ts';

/** Those for pull requests. Pairs have `swe-ci`, which holds whole images. */
export const FORMATS: Record<Exclude<FormatName, 'swe-ci'>, Format> = {
  'multi-swe-bench': multiSweBench,
  'swe-bench': sweBench,
  'swe-rebench': sweRebench,
  harbor,
};
