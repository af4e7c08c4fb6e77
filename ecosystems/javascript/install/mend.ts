// Finds out why a run of the package manager did not get everything, and decides on substitutes.
import pLimit from 'p-limit';
import semver from 'semver';
import { escapePattern } from '../../../core/util/text.ts';
import type { Offer } from './offer.ts';
import type { Registry } from './registry.ts';
import { isNamedIn, replaceUnreachable } from './remotes.ts';
import { splitId, type Wanted } from './specs.ts';
import type { Substitutes } from './substitutes.ts';

export interface Supply {
  registry: Registry;
  substitutes: Substitutes;
  offer: Offer;
  /** As `name@version`. */
  locked: ReadonlySet<string>;
}

/** A package manager stops at the first tarball that is missing, so the rest of the lockfile is checked here. */
export async function mendTarballs({ registry, substitutes, offer, locked }: Supply): Promise<void> {
  if (offer.missing.size === 0) return;
  const known = [...offer.missing];
  const unseen = [...locked].filter((id) => !offer.delivered.has(id) && !substitutes.decisions.versions.has(id));
  await pLimit(12).map(new Set([...known, ...unseen]), async (id) => {
    const { name, spec: version } = splitId(id);
    if (!semver.valid(version)) return;
    if (!known.includes(id) && (await registry.tarball(name, version, 'HEAD'))) offer.delivered.add(id);
    else await substitutes.replace(name, version);
    offer.missing.delete(id);
  });
}

const NO_MATCH =
  /No matching version|Couldn't find (any versions|package)|No candidates found|YN0082|failed to return tag/;

/** For the ranges, tags and addresses that the output of a failed run names. */
export async function mendRanges({ substitutes, offer }: Supply, output: string): Promise<void> {
  const complaints = output
    .split('\n')
    .filter((line) => NO_MATCH.test(line))
    .join('\n');
  function isUnmet({ name, spec }: Wanted): boolean {
    if (!offer.wasShown(name) || !complaints.includes(name)) return false;
    const spellings = [spec, semver.validRange(spec, true) ?? spec].map(escapePattern).join('|');
    return new RegExp(`[\\s"]${escapePattern(name)}(@(npm:)?|" that matches ")(${spellings})[.:"]?(\\s|$)`).test(
      complaints,
    );
  }
  const wanted = offer.wanted();
  for (const each of wanted.filter(isUnmet)) await offer.provide(each);
  await replaceUnreachable(
    wanted.filter((each) => isNamedIn(output, each)),
    substitutes,
  );
}
