import { readText } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { versionsInCi } from './ci/versions.ts';
import { atLeast, compareVersions, lineFor, lineOn, type Choice, type ReleaseLines } from './release-lines.ts';

export interface VersionSources {
  /** Its name in `.tool-versions`, and the keys that hold its versions in CI, without `-version`. */
  names: string[];
  /** The oldest that the manifest allows. */
  least?: Partial<Choice>;
}

/** The pinned version; else the newest in CI that was out by the merge; else the release of that day. */
export async function chooseVersion({ base, date }: Project, lines: ReleaseLines, { names, least }: VersionSources) {
  const name = `(?:${names.join('|')})`;
  const onLine = ({ version, source }: Choice): Choice[] => {
    const number = /^\d+(\.\d+)*/.exec(version)?.[0] ?? '';
    // A bare major version stands for the newest release in it.
    const isFloating = lines.filter(({ version: line }) => line.startsWith(`${number}.`)).length > 1;
    return number && !isFloating ? [{ version: lineFor(lines, number), source }] : [];
  };
  const pinned = new RegExp(`^${name}\\s+(\\S+)`, 'm').exec((await readText(base, '.tool-versions')) ?? '')?.[1];
  const current = lineOn(lines, date);
  const inCi = (await versionsInCi(base, new RegExp(`^${name}([-_](versions?|release))?$`, 'i')))
    .flatMap(onLine)
    .filter(({ version }) => compareVersions(version, current) <= 0)
    .sort((a, b) => compareVersions(b.version, a.version));
  const stated = [...onLine({ version: pinned ?? '', source: '.tool-versions' }), ...inCi];
  const choice = stated[0] ?? { version: current, source: `the release on ${date.slice(0, 10)}` };
  return least?.version ? atLeast(lines, choice, { source: '', ...least, version: least.version }) : choice;
}
