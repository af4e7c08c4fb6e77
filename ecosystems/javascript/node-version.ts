import { posix } from 'node:path';
import semver from 'semver';
import { readText, type Tree } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { versionsInCi } from '../shared/ci/versions.ts';
import { withNewLines } from '../shared/new-lines.ts';
import type { Manifest } from './manifest.ts';

interface Line {
  major: number;
  since: string;
  codename?: string;
}

/** The long-term lines, by the day each became one. conda-forge has all of them. */
const LINES: Line[] = [
  { major: 4, since: '2015-10-12', codename: 'argon' },
  { major: 6, since: '2016-10-18', codename: 'boron' },
  { major: 8, since: '2017-10-31', codename: 'carbon' },
  { major: 10, since: '2018-10-30', codename: 'dubnium' },
  { major: 12, since: '2019-10-21', codename: 'erbium' },
  { major: 14, since: '2020-10-27', codename: 'fermium' },
  { major: 16, since: '2021-10-26', codename: 'gallium' },
  { major: 18, since: '2022-10-25', codename: 'hydrogen' },
  { major: 20, since: '2023-10-24', codename: 'iron' },
  { major: 22, since: '2024-10-29', codename: 'jod' },
  { major: 24, since: '2025-10-28', codename: 'krypton' },
  { major: 26, since: '2026-10-28' },
];
const OLDEST = 4;
const HALF_A_YEAR_MS = 183 * 86_400_000;

/** conda-forge builds it without V8's snapshot, so each process takes a second to start. It is used only if named. */
const SLOW_TO_START = 12;

export interface NodeChoice {
  major: number;
  source: string;
}

/** From 27 on, every major version becomes long-term, half a year after its release. */
export async function nodeLines(project: Project): Promise<Line[]> {
  const table = LINES.map(({ major, since }) => ({ version: String(major), released: since }));
  const later = (await withNewLines(project, table, { name: 'nodejs', daysToNext: 150 })).slice(table.length);
  const sinceOf = (released: string) => new Date(Date.parse(released) + HALF_A_YEAR_MS).toISOString();
  return [...LINES, ...later.map(({ version, released }) => ({ major: Number(version), since: sinceOf(released) }))];
}

/** The long-term line at or just above a version. */
export function nearestLine(lines: Line[], major: number): number {
  return (lines.find((line) => line.major >= major) ?? lines.at(-1))?.major ?? major;
}

export async function chooseNode(
  { base: tree, date }: Project,
  lines: Line[],
  folder: string,
  manifest: Manifest,
): Promise<NodeChoice> {
  const atDate = lines.findLast(({ since }) => since <= date)?.major ?? OLDEST;
  const current = atDate === SLOW_TO_START ? nearestLine(lines, atDate + 1) : atDate;
  const source = `the long-term release ${current === atDate ? 'on' : 'that followed'} ${date.slice(0, 10)}`;
  const choice = (await pinned(tree, lines, folder, manifest)) ??
    (await testedInCi(tree, lines, current)) ?? { major: current, source };

  const range = semver.validRange(manifest.engines?.node ?? '*') ?? '*';
  const allowed = lines.map((line) => line.major).filter((major) => semver.intersects(range, `${major}.x`));
  const major = allowed.find((line) => line >= choice.major) ?? allowed.at(-1) ?? choice.major;
  return major === choice.major ? choice : { major, source: `engines.node in ${posix.join(folder, 'package.json')}` };
}

/** Undefined for an alias such as `lts/*`, whose meaning changes over time. The date then decides. */
function majorOf(lines: Line[], version: string | undefined): number | undefined {
  const digits = /^\s*[v^~]?(\d+)/.exec(version ?? '')?.[1];
  if (digits) return nearestLine(lines, Number(digits));
  return lines.find(({ codename }) => codename && version?.toLowerCase().includes(codename))?.major;
}

async function pinned(tree: Tree, lines: Line[], folder: string, manifest: Manifest): Promise<NodeChoice | undefined> {
  for (const name of ['.nvmrc', '.node-version', '.tool-versions']) {
    for (const source of [posix.join(folder, name), name]) {
      const text = await readText(tree, source);
      const major = majorOf(lines, name === '.tool-versions' ? /^node(?:js)?\s+(\S+)/m.exec(text ?? '')?.[1] : text);
      if (major) return { major, source };
    }
  }
  const major = majorOf(lines, manifest.volta?.node);
  return major ? { major, source: 'volta.node in package.json' } : undefined;
}

/** The newest line that CI tested and that was long-term by then; failing that, the oldest that it tested. */
async function testedInCi(tree: Tree, lines: Line[], current: number): Promise<NodeChoice | undefined> {
  const tested = await versionsInCi(tree, /^node([-_]?js)?([-_]versions?)?$/i);
  const choices = tested.flatMap(({ version, source }) => {
    const major = /^(lts\/\*|node|stable|latest|current)$/.test(version) ? current : majorOf(lines, version);
    return major ? [{ major, source }] : [];
  });
  choices.sort((a, b) => a.major - b.major);
  return choices.findLast(({ major }) => major <= current) ?? choices[0];
}
