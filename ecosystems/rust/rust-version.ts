import { posix } from 'node:path';
import { readText } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { withNewLines } from '../shared/new-lines.ts';
import { atLeast, lineFor, lineOn, type Choice, type ReleaseLines } from '../shared/release-lines.ts';
import { requirementsOf, type Workspace } from './manifests.ts';

/** About one a year: a compiler builds what somewhat older ones did, and each is a gigabyte. */
const LINES: ReleaseLines = [
  { version: '1.31', released: '2018-12-06' },
  { version: '1.41', released: '2020-01-30' },
  { version: '1.51', released: '2021-03-25' },
  { version: '1.63', released: '2022-08-11' },
  { version: '1.70', released: '2023-06-01' },
  { version: '1.77', released: '2024-03-21' },
  { version: '1.85', released: '2025-02-20' },
  { version: '1.91', released: '2025-10-30' },
  { version: '1.96', released: '2026-05-28' },
];

const FIRST_WITH_EDITION: Record<string, string | undefined> = { 2018: '1.31', 2021: '1.56', 2024: '1.85' };

const DAY_MS = 86_400_000;
const CYCLE_MS = 42 * DAY_MS;
const releaseOf = (minor: number) => new Date(Date.UTC(2015, 4, 14) + minor * CYCLE_MS).toISOString().slice(0, 10);

/** Every release from the first line to the last. They come at fixed times. */
function everyRelease(lines: ReleaseLines): ReleaseLines {
  const [first = 0, ...later] = lines.map(({ version }) => Number(version.split('.')[1]));
  const minors = Array.from({ length: Math.max(...later) - first + 1 }, (_, i) => first + i);
  return minors.map((minor) => ({ version: `1.${minor}`, released: releaseOf(minor) }));
}

/** `lines` are those among which a repair may move. */
export async function chooseRust(
  project: Project,
  workspace: Workspace,
): Promise<Choice & { isNightly: boolean; lines: ReleaseLines }> {
  const { base, date, testFiles } = project;
  const files = [workspace.root, '.'].flatMap((folder) =>
    ['rust-toolchain.toml', 'rust-toolchain'].map((name) => posix.join(folder, name)),
  );
  const source = files.find((path) => base.paths.includes(path)) ?? '';
  const pin = /^\s*(?:channel\s*=\s*["'])?(1\.\d+|nightly)(?:-(20\d\d-[01]\d-[0-3]\d))?/m;
  const [, channel, night] = pin.exec((await readText(base, source)) ?? '') ?? [];
  // The compiler's messages, which such tests compare, and its unstable features change with every release.
  const isExact = channel === 'nightly' || testFiles.some((path) => path.endsWith('.stderr'));
  const usual = await withNewLines(project, LINES, { name: 'rust', daysToNext: 40 });
  const lines = isExact ? everyRelease(usual) : usual;
  // A nightly compiler is released two cycles later.
  const day =
    channel === 'nightly' ? new Date((Date.parse(night ?? '') || Date.parse(date)) + 2 * CYCLE_MS).toISOString() : date;
  // CI follows the newest stable release, and any other version that it names is the oldest supported.
  const next = lines.find(({ released }) => released >= date) ?? lines.at(-1);
  const dated = isExact
    ? { version: lineOn(lines, day), source: `the release on ${day.slice(0, 10)}` }
    : { version: next?.version ?? '', source: `the first line after ${date.slice(0, 10)}` };
  const choice = channel?.startsWith('1') ? { version: lineFor(lines, channel), source } : dated;

  const needs = requirementsOf(workspace).flatMap((each) =>
    [each['rust-version'], FIRST_WITH_EDITION[each.edition ?? '']].flatMap((version) =>
      version ? [{ version, source: each.source }] : [],
    ),
  );
  return {
    ...needs.reduce((chosen, needed) => atLeast(lines, chosen, needed), choice),
    isNightly: channel === 'nightly',
    lines,
  };
}
