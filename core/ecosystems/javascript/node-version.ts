import { posix } from 'node:path';
import semver from 'semver';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { readText, type Tree } from '../../tree.ts';
import { readData, type Manifest } from './manifest.ts';

/** The long-term lines, by the day each became one. conda-forge has all of them. */
const LINES = [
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
const MAJORS = LINES.map(({ major }) => major);
const [OLDEST, NEWEST] = [Math.min(...MAJORS), Math.max(...MAJORS)];

export interface NodeChoice {
  major: number;
  source: string;
}

/** The long-term line at or just above a version. */
export function nearestLine(major: number): number {
  return MAJORS.find((line) => line >= major) ?? NEWEST;
}

export async function chooseNode(tree: Tree, folder: string, manifest: Manifest, date: string): Promise<NodeChoice> {
  const current = LINES.findLast(({ since }) => since <= date)?.major ?? OLDEST;
  const choice = (await pinned(tree, folder, manifest)) ??
    (await testedInCi(tree, current)) ?? { major: current, source: `the long-term release on ${date.slice(0, 10)}` };

  const range = semver.validRange(manifest.engines?.node ?? '*') ?? '*';
  const allowed = MAJORS.filter((major) => semver.intersects(range, `${major}.x`));
  const major = allowed.find((line) => line >= choice.major) ?? allowed.at(-1) ?? choice.major;
  return major === choice.major ? choice : { major, source: `engines.node in ${posix.join(folder, 'package.json')}` };
}

/** Undefined for a moving name such as `lts/*`, which the date answers better. */
function majorOf(version: string | undefined): number | undefined {
  const digits = /^\s*[v^~]?(\d+)/.exec(version ?? '')?.[1];
  if (digits) return nearestLine(Number(digits));
  return LINES.find(({ codename }) => codename && version?.toLowerCase().includes(codename))?.major;
}

async function pinned(tree: Tree, folder: string, manifest: Manifest): Promise<NodeChoice | undefined> {
  for (const name of ['.nvmrc', '.node-version', '.tool-versions']) {
    for (const source of [posix.join(folder, name), name]) {
      const text = await readText(tree, source);
      const major = majorOf(name === '.tool-versions' ? /^node(?:js)?\s+(\S+)/m.exec(text ?? '')?.[1] : text);
      if (major) return { major, source };
    }
  }
  const major = majorOf(manifest.volta?.node);
  return major ? { major, source: 'volta.node in package.json' } : undefined;
}

/** The newest line that CI tested and that was long-term by then; failing that, the oldest that it tested. */
async function testedInCi(tree: Tree, current: number): Promise<NodeChoice | undefined> {
  const choices: NodeChoice[] = [];
  for (const source of tree.paths.filter((path) => /^(\.github\/workflows\/[^/]+|\.travis)\.ya?ml$/.test(path))) {
    const document = await readData(tree, source, (text) => parseYaml(text, { schema: 'failsafe' }), z.unknown());
    // A workflow that only publishes or lints often names a Node that the tests never ran on.
    const runsTests = /test|cover/.test(JSON.stringify(document ?? '')) && !/release|publish|deploy/i.test(source);
    if (source !== '.travis.yml' && !runsTests) continue;
    for (const version of nodeVersionsIn(document, false)) {
      const major = /^(lts\/\*|node|stable|latest|current)$/.test(version) ? current : majorOf(version);
      if (major) choices.push({ major, source });
    }
  }
  choices.sort((a, b) => a.major - b.major);
  return choices.findLast(({ major }) => major <= current) ?? choices[0];
}

function nodeVersionsIn(value: unknown, underNodeKey: boolean): string[] {
  if (typeof value === 'string') return underNodeKey ? [value] : [];
  if (Array.isArray(value)) return value.flatMap((item) => nodeVersionsIn(item, underNodeKey));
  return Object.entries(value ?? {}).flatMap(([key, item]) =>
    nodeVersionsIn(item, /^node([-_]?js)?([-_]versions?)?$/i.test(key)),
  );
}
