import { satisfies, validRange } from '@renovatebot/pep440';
import { readText } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { versionsInCi } from '../shared/ci/versions.ts';
import { compareVersions, lineFor, lineOn, type Choice, type ReleaseLines } from '../shared/release-lines.ts';
import { readCondaEnvironment } from './environments/conda.ts';
import { readPipfile } from './environments/pipfile.ts';
import { linesOf } from './ini.ts';
import { withoutComment } from './requirements.ts';
import type { Package } from './siblings.ts';

/** 3.6 serves all earlier commits that run on Python 3. */
export const LINES: ReleaseLines = [
  { version: '2.7', released: '2010-07-03' },
  { version: '3.6', released: '2010-07-04' },
  { version: '3.7', released: '2018-06-27' },
  { version: '3.8', released: '2019-10-14' },
  { version: '3.9', released: '2020-10-05' },
  { version: '3.10', released: '2021-10-04' },
  { version: '3.11', released: '2022-10-24' },
  { version: '3.12', released: '2023-10-02' },
  { version: '3.13', released: '2024-10-07' },
  { version: '3.14', released: '2025-10-07' },
];

/** Packages with compiled parts take about this long to publish wheels for a new Python. */
const WHEELS_AFTER_MS = 270 * 86_400_000;

export async function choosePython(
  { base, date }: Project,
  { folder, metadata }: Package,
  known: ReleaseLines,
): Promise<Choice> {
  const withWheels = lineOn(known, new Date(Date.parse(date) - WHEELS_AFTER_MS).toISOString());
  const named = (choices: Choice[]) => {
    const lines = choices
      .flatMap(({ version, source }) => {
        const minor = /^(?:python\s*)?([23]\.\d+)(\.\w+)?$/.exec(version.trim())?.[1];
        return minor ? [{ version: lineFor(known, minor), source }] : [];
      })
      .sort((a, b) => compareVersions(a.version, b.version));
    return lines.findLast(({ version }) => compareVersions(version, withWheels) <= 0) ?? lines[0];
  };
  const pinned = linesOf(await readText(base, '.python-version'))
    .map(withoutComment)
    .find(Boolean);
  const conda = await readCondaEnvironment(base, folder);
  const pipfile = await readPipfile(base, folder);
  const choice = named([{ version: pinned ?? '', source: '.python-version' }]) ??
    named(await versionsInCi(base, /^py(thon)?([-_]versions?)?$/i)) ??
    named([{ version: conda?.python ?? '', source: conda?.source ?? '' }]) ??
    named([{ version: pipfile?.requires?.python_version ?? '', source: 'Pipfile' }]) ??
    named(metadata.pythons.map((version) => ({ version, source: 'the classifiers' }))) ?? {
      version: withWheels,
      source: `the established release on ${date.slice(0, 10)}`,
    };

  const allowed = allowedBy(metadata.pythonRange ?? '', known);
  const version =
    allowed.find((line) => compareVersions(line, choice.version) >= 0) ?? allowed.at(-1) ?? choice.version;
  return version === choice.version
    ? choice
    : { version, source: `the package requires Python ${metadata.pythonRange ?? ''}` };
}

/** Patch releases of earlier lines changed little, and conda-forge lacks many of them. */
const PATCHES_FROM = '3.8';

/** The patch release of the merge's day. Later ones change the standard library's private functions, which packages call. */
export async function patchReleaseOf({ date, releasesOf }: Project, line: Choice): Promise<Choice> {
  if (!releasesOf || compareVersions(line.version, PATCHES_FROM) < 0) return line;
  const patches = (await releasesOf('python', PATCHES_FROM))
    .filter(({ version }) => /^[\d.]+$/.test(version) && version.startsWith(`${line.version}.`))
    .sort((a, b) => compareVersions(a.version, b.version));
  const version = patches.findLast(({ released }) => released <= date)?.version;
  return version && version !== patches.at(-1)?.version
    ? { version, source: `${line.source}, as released by the merge` }
    : line;
}

/** Stands for a line's last patch release, which is the one that gets installed. */
const LAST_PATCH = 99;

/**
 * The lines whose last release a range admits. Where there is none, as with `==3.8.10`, the releases that it does
 * admit.
 */
function allowedBy(range: string, known: ReleaseLines): string[] {
  const alternatives = range.split('||').map(specifierOf);
  const admits = (version: string) => alternatives.some((specifier) => satisfies(version, specifier));
  const lines = known.map(({ version }) => version);
  const whole = lines.filter((line) => admits(`${line}.${LAST_PATCH}`));
  if (whole.length > 0) return whole;
  return lines.flatMap(
    (line) => Array.from({ length: LAST_PATCH }, (_, patch) => `${line}.${patch}`).findLast(admits) ?? [],
  );
}

/** Older tools took `>=3.6.*` and a missing comma, which PEP 440 forbids. A clause that makes no sense is left out. */
function specifierOf(range: string): string {
  return [...range.matchAll(/(===?|[<>!~]=|[<>])\s*([^\s,<>=~]+?)(?=$|[\s,<>=~]|!=)/g)]
    .map(
      ([, operator = '', bound = '']) =>
        operator + (['==', '!='].includes(operator) ? bound : bound.replace(/\.\*$/, '')),
    )
    .filter((clause) => validRange(clause))
    .join(',');
}
