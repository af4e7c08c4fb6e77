import { posix } from 'node:path';
import { readText } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { atLeast, lineFor, type Choice, type ReleaseLines } from '../shared/release-lines.ts';
import { requirementsOf, type Workspace } from './manifests.ts';

/** About one a year: a compiler builds what somewhat older ones did, and each is a gigabyte. */
export const LINES: ReleaseLines = [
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

export async function chooseRust(
  { base, date }: Project,
  workspace: Workspace,
): Promise<Choice & { isNightly: boolean }> {
  const files = [workspace.root, '.'].flatMap((folder) =>
    ['rust-toolchain.toml', 'rust-toolchain'].map((name) => posix.join(folder, name)),
  );
  const source = files.find((path) => base.paths.includes(path)) ?? '';
  const channel = /^\s*(?:channel\s*=\s*["'])?(1\.\d+|nightly)/m.exec((await readText(base, source)) ?? '')?.[1];
  // CI follows the newest stable release, and any other version that it names is the oldest supported.
  const next = LINES.find(({ released }) => released >= date) ?? LINES.at(-1);
  const dated = { version: next?.version ?? '', source: `the first line after ${date.slice(0, 10)}` };
  const choice = channel?.startsWith('1') ? { version: lineFor(LINES, channel), source } : dated;

  const needs = requirementsOf(workspace).flatMap((each) =>
    [each['rust-version'], FIRST_WITH_EDITION[each.edition ?? '']].flatMap((version) =>
      version ? [{ version, source: each.source }] : [],
    ),
  );
  return {
    ...needs.reduce((chosen, needed) => atLeast(LINES, chosen, needed), choice),
    isNightly: channel === 'nightly',
  };
}
