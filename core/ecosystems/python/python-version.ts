import semver from 'semver';
import { readText } from '../../tree.ts';
import { versionsInCi } from '../ci/versions.ts';
import type { Project } from '../ecosystem.ts';
import { compareVersions, lineFor, lineOn, type Choice, type Lines } from '../release-lines.ts';
import type { Metadata } from './metadata.ts';

/** 3.6 serves all earlier commits that run on Python 3. */
export const LINES: Lines = [
  ['2.7', '2010-07-03'],
  ['3.6', '2010-07-04'],
  ['3.7', '2018-06-27'],
  ['3.8', '2019-10-14'],
  ['3.9', '2020-10-05'],
  ['3.10', '2021-10-04'],
  ['3.11', '2022-10-24'],
  ['3.12', '2023-10-02'],
  ['3.13', '2024-10-07'],
  ['3.14', '2025-10-07'],
];

/** Packages with compiled parts take about this long to publish wheels for a new Python. */
const WHEELS_AFTER_MS = 270 * 86_400_000;

export async function choosePython({ base, date }: Project, metadata: Metadata): Promise<Choice> {
  const settledIn = lineOn(LINES, new Date(Date.parse(date) - WHEELS_AFTER_MS).toISOString());
  const named = (choices: Choice[]) => {
    const lines = choices
      .flatMap(({ version, source }) => {
        const minor = /^(?:python\s*)?([23]\.\d+)(\.\w+)?$/.exec(version.trim())?.[1];
        return minor ? [{ version: lineFor(LINES, minor), source }] : [];
      })
      .sort((a, b) => compareVersions(a.version, b.version));
    return lines.findLast(({ version }) => compareVersions(version, settledIn) <= 0) ?? lines[0];
  };
  const choice = named([{ version: (await readText(base, '.python-version')) ?? '', source: '.python-version' }]) ??
    named(await versionsInCi(base, /^py(thon)?([-_]versions?)?$/i)) ??
    named(metadata.pythons.map((version) => ({ version, source: 'the classifiers' }))) ?? {
      version: settledIn,
      source: `the established release on ${date.slice(0, 10)}`,
    };

  const allowed = LINES.map(([line]) => line).filter((line) => admits(metadata.pythonRange ?? '', line));
  const version =
    allowed.find((line) => compareVersions(line, choice.version) >= 0) ?? allowed.at(-1) ?? choice.version;
  return version === choice.version
    ? choice
    : { version, source: `the package requires Python ${metadata.pythonRange ?? ''}` };
}

/** Judges a line by its last patch release, which is the one that gets installed. */
function admits(range: string, line: string): boolean {
  return [...range.matchAll(/([<>~=]=?|!=)\s*(\d+(?:\.\d+)*)/g)].every(([, operator = '', bound = '']) => {
    if (operator === '!=') return bound !== line;
    const comparator = { '~=': '>=', '==': '' }[operator] ?? operator;
    return semver.satisfies(`${line}.99`, comparator + (comparator ? bound : bound.split('.').slice(0, 2).join('.')));
  });
}
