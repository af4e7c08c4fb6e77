// The dates as of which packages are resolved.
import { posix } from 'node:path';
import type { Project } from '../ecosystem.ts';
import { EDITABLE_SINCE } from './build-tools.ts';
import { files } from './files.ts';
import { nameOf } from './requirement.ts';

const YEAR_MS = 365 * 86_400_000;
/** Python 3.6 serves earlier commits too. By this date pytest ran on it, and could go on past a file that fails. */
const PYTEST_3 = '2017-03-01T00:00:00.000Z';
/** The last day before pytest 8, which no longer calls nose's `setup` and `teardown`. */
const PYTEST_7 = '2024-01-01T00:00:00.000Z';
/** The last days of setuptools 57, which could still run 2to3. */
const SETUPTOOLS_57 = '2021-09-01T00:00:00.000Z';

const latest = (a: string, b: string) => (a > b ? a : b);
const yearAfter = (date: string) => new Date(Date.parse(date) + YEAR_MS).toISOString();

export async function cutOffOf(project: Project, folder: string, repairs: readonly string[], fixAdds: boolean) {
  if (repairs.includes('a-year-later')) {
    const date = yearAfter(project.date);
    return date > PYTEST_3 ? { date, source: 'a year after the merge' } : { date: PYTEST_3, source: 'Python 3.6' };
  }
  if (fixAdds || repairs.includes('merge-date')) return { date: project.date, source: 'the merge' };
  const manifests = project.base.paths.filter((path) =>
    /^([^/]+\/)?([^/]*require[^/]*|tox\.ini|noxfile\.py|Pipfile|environment[^/]*\.ya?ml|[^/]+\.lock)$/.test(path),
  );
  const changed = await project.lastChanged([...files.manifests.map((name) => posix.join(folder, name)), ...manifests]);
  // Manifests may stand unchanged for years, while the Python that is chosen moves on.
  const halfYear = `${project.date.slice(0, 4)}-${project.date.slice(5, 7) < '07' ? '01' : '07'}-01T00:00:00.000Z`;
  return changed > halfYear
    ? { date: changed, source: 'the last change of the manifests' }
    : { date: halfYear, source: 'the start of the half-year of the merge' };
}

export function buildToolsDate(date: string, repairs: readonly string[]): string {
  const repair = repairs.findLast((name) => name.endsWith('-build-tools'));
  if (repair === 'older-build-tools' && date < SETUPTOOLS_57) return SETUPTOOLS_57;
  return repair ? yearAfter(latest(date, EDITABLE_SINCE)) : EDITABLE_SINCE;
}

/** The dates of pytest and its parts, where the commit's own would give one that cannot run its tests. */
export function pytestDates(date: string, requirements: readonly string[], isForNose: boolean): Map<string, string> {
  if (isForNose && date > PYTEST_7) return new Map([['pytest', PYTEST_7]]);
  const names = requirements.map(nameOf).filter((name) => /^pytest(-|$)/.test(name));
  if (date >= PYTEST_3 || names.length === 0) return new Map();
  return new Map([...names, 'py', 'coverage', 'execnet', 'apipkg'].sort().map((name) => [name, PYTEST_3]));
}
