import type { Project } from '../ecosystem.ts';
import { versionsInCi } from '../shared/ci/versions.ts';
import { withNewLines } from '../shared/new-lines.ts';
import type { Files } from '../shared/plan.ts';
import { atLeast, compareVersions, lineFor, lineOn, type Choice, type ReleaseLines } from '../shared/release-lines.ts';
import { goVersionsIn } from './modules.ts';

/** The list starts with the first version that fetches modules through a proxy. */
const LINES: ReleaseLines = [
  { version: '1.13', released: '2019-09-03' },
  { version: '1.15', released: '2020-08-11' },
  { version: '1.16', released: '2021-02-16' },
  { version: '1.17', released: '2021-08-16' },
  { version: '1.18', released: '2022-03-15' },
  { version: '1.19', released: '2022-08-02' },
  { version: '1.20', released: '2023-02-01' },
  { version: '1.21', released: '2023-08-08' },
  { version: '1.22', released: '2024-02-06' },
  { version: '1.23', released: '2024-08-13' },
  { version: '1.24', released: '2025-02-11' },
  { version: '1.25', released: '2025-08-12' },
  { version: '1.26', released: '2026-02-10' },
];

/** Go 1.13 broke tests that parse flags while a package is initialised, so a repair may go back further. */
export const BEFORE_MODULES = { version: '1.12', released: '2019-02-25' };

export const goLines = (project: Project) => withNewLines(project, LINES, { name: 'go-nocgo', daysToNext: 150 });

export async function chooseGo({ base, date }: Project, files: Files, lines: ReleaseLines): Promise<Choice> {
  const current = lineOn(lines, date);
  const tested = (await versionsInCi(base, /^go(lang)?([-_]versions?)?$/i))
    .flatMap(({ version, source }) => {
      const minor = /1\.\d+/.exec(version)?.[0];
      return minor ? [{ version: lineFor(lines, minor), source }] : [];
    })
    .sort((a, b) => compareVersions(a.version, b.version));
  const choice = tested.at(-1) ?? { version: current, source: `the release on ${date.slice(0, 10)}` };
  return goVersionsIn(files).reduce((chosen, needed) => atLeast(lines, chosen, needed), choice);
}
