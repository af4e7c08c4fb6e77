import { shellWords } from '../../core/util/shell.ts';
import type { Draft } from '../shared/plan.ts';

/** The parts of a recipe that depend on whether the project has modules. */
export type GoBuild = Pick<
  Draft,
  'env' | 'resolution' | 'files' | 'install' | 'compile' | 'added' | 'path' | 'evidence'
>;

/** Fills the build cache without linking. With -e, a package that does not compile is left for the run to report. */
const COMPILE = ['go', 'list', '-e', '-export', '-deps'];
/** Go touches each older entry that it uses, which would copy it into every later layer and container. */
const KEEP_FRESH = 'find "$(go env GOCACHE)" -type f ! -newermt 2099-01-01 -exec touch -d 2100-01-01 {} +';

export function compileCommand(args: string[]): string {
  return `${shellWords(...COMPILE, ...args)} > /dev/null && ${KEEP_FRESH}`;
}
