// A table of release lines ends on the day that it was written. For later merges, conda-forge says what has followed.
import type { Project } from '../ecosystem.ts';
import { compareVersions, type ReleaseLine, type ReleaseLines } from './release-lines.ts';

const DAY_MS = 86_400_000;
/** conda-forge can be this late with a release, which a project may need from its first day. */
const CHANNEL_LAG_DAYS = 90;

export interface Toolchain {
  /** Its conda-forge package. */
  name: string;
  /** No line follows the table's last one sooner than this, so the channel is not asked about an earlier merge. */
  daysToNext: number;
  /** Whether recipes may use a line, such as a long-term one. By default they may use all. */
  isUsable?: (line: string) => boolean;
}

const daysAfter = (date: string, days: number) => new Date(Date.parse(date) + days * DAY_MS).toISOString();

/** The table, and after it the lines that the channel had by about the time of the merge. */
export async function withNewLines(
  project: Pick<Project, 'date' | 'releasesOf'>,
  table: ReleaseLines,
  { name, daysToNext, isUsable = () => true }: Toolchain,
): Promise<ReleaseLines> {
  const last = table.at(-1);
  if (!last || !project.releasesOf || project.date < daysAfter(last.released, daysToNext)) return table;
  const releases = await project.releasesOf(name, last.version);
  const lines = new Map<string, ReleaseLine>();
  for (const { version, released } of releases.toSorted((a, b) => a.released.localeCompare(b.released))) {
    const line = version.split('.', last.version.split('.').length).join('.');
    const isNew = /^[\d.]+$/.test(version) && compareVersions(line, last.version) > 0 && !lines.has(line);
    if (isNew && isUsable(line) && released <= daysAfter(project.date, CHANNEL_LAG_DAYS)) {
      lines.set(line, { version: line, released });
    }
  }
  return [...table, ...[...lines.values()].sort((a, b) => compareVersions(a.version, b.version))];
}
