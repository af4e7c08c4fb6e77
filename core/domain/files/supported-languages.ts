// Kept apart from the ecosystems so that the command line can check a name without loading them.
// A test holds the two together.

interface Language {
  extensions: string[];
  /** The fewest stars of a repository that a search finds. Small communities have few repositories with many. */
  minStars: number;
}

const USUAL_MIN_STARS = 500;

const language = (minStars: number, ...extensions: string[]): Language => ({ minStars, extensions });

export const LANGUAGES: Record<string, Language> = {
  javascript: language(USUAL_MIN_STARS, '.js', '.jsx', '.mjs', '.cjs'),
  typescript: language(USUAL_MIN_STARS, '.ts', '.tsx', '.mts', '.cts'),
  python: language(USUAL_MIN_STARS, '.py'),
  go: language(USUAL_MIN_STARS, '.go'),
  rust: language(USUAL_MIN_STARS, '.rs'),
  java: language(USUAL_MIN_STARS, '.java'),
  c: language(USUAL_MIN_STARS, '.c'),
  'c++': language(USUAL_MIN_STARS, '.cc', '.cpp', '.cxx', '.hh', '.hpp', '.hxx'),
  kotlin: language(200, '.kt'),
  swift: language(200, '.swift'),
  dart: language(200, '.dart'),
  scala: language(100, '.scala'),
  clojure: language(100, '.clj', '.cljc'),
  elixir: language(100, '.ex', '.exs'),
  lua: language(100, '.lua'),
  haskell: language(50, '.hs'),
  erlang: language(50, '.erl', '.hrl'),
  julia: language(50, '.jl'),
  r: language(50, '.r'),
  ocaml: language(25, '.ml', '.mli'),
  'f#': language(25, '.fs'),
};

export const SUPPORTED_LANGUAGES = Object.keys(LANGUAGES);

export const LANGUAGE_ALIASES = {
  js: 'javascript',
  ts: 'typescript',
  py: 'python',
  golang: 'go',
  cpp: 'c++',
  fsharp: 'f#',
};

/** The user's threshold holds for every language. */
export function minStarsFor(name: string | null, { minStars }: { minStars?: number }): number {
  return minStars ?? new Map(Object.entries(LANGUAGES)).get(name ?? '')?.minStars ?? USUAL_MIN_STARS;
}
