// A library that is missing shows only when a program is linked, which in a large project is after many minutes.
import type { Step } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { step } from '../shared/plan.ts';
import { buildFolder, isLarge, type Setting } from './build-system.ts';

const FAILED = 'The build names libraries that are not installed.';
/** The build may make a library itself, or not need it for the tests, so the check stops it only once. */
const UNCHECKED = 'unchecked-links';

/** Links with every library that Ninja's file names, before anything is compiled. */
export function linkCheck(setting: Setting): Step[] {
  if (!isLarge(setting.project) || setting.repairs.includes(UNCHECKED)) return [];
  const flags = String.raw`awk '/^  LINK_(LIBRARIES|PATH) =/ { for (i = 3; i <= NF; i++) if ($i ~ /^-[lL]/ && !seen[$i]++) print $i }' build.ninja`;
  const link = `${flags} | xargs -rd '\\n' c++ -shared -o /tmp/linked.so -lc`;
  return [step(`cd ${buildFolder(setting)} && ${link} || (${shellWords('echo', FAILED)} && false)`, setting.root)];
}

export function linkCheckRepairs(log: string): string[] {
  return log.split('\n').includes(FAILED) ? [UNCHECKED] : [];
}
