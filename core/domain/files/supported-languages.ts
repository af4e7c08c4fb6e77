import { FILE_RULES, LANGUAGE_ORDER, type Language } from '../../../ecosystems/files.ts';
import { unique } from '../../util/text.ts';

const DEFAULT_MIN_STARS = 500;

export const LANGUAGES = new Map<string, Language>(FILE_RULES.flatMap(({ languages }) => Object.entries(languages)));

export const SUPPORTED_LANGUAGES = unique([...LANGUAGE_ORDER, ...LANGUAGES.keys()]);

export const LANGUAGE_ALIASES = Object.fromEntries(
  [...LANGUAGES].flatMap(([name, { aliases = [] }]) => aliases.map((alias) => [alias, name] as const)),
);

/** The user's threshold, if there is one, holds for every language. */
export function minStarsFor(name: string | null, { minStars }: { minStars?: number }): number {
  return minStars ?? LANGUAGES.get(name ?? '')?.minStars ?? DEFAULT_MIN_STARS;
}
