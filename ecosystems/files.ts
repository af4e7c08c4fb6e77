// The registry of file rules. It loads nothing but them, so `core/` and the grader may import it.
import { files as c } from './c/files.ts';
import { files as clojure } from './clojure/files.ts';
import { files as dart } from './dart/files.ts';
import { files as elixir } from './elixir/files.ts';
import { files as erlang } from './erlang/files.ts';
import type { FileRules, Language, TestPaths } from './file-rules.ts';
import { files as fsharp } from './fsharp/files.ts';
import { files as go } from './go/files.ts';
import { files as haskell } from './haskell/files.ts';
import { files as java } from './java/files.ts';
import { files as javascript } from './javascript/files.ts';
import { files as julia } from './julia/files.ts';
import { files as lua } from './lua/files.ts';
import { files as ocaml } from './ocaml/files.ts';
import { files as python } from './python/files.ts';
import { files as r } from './r/files.ts';
import { files as ruby } from './ruby/files.ts';
import { files as rust } from './rust/files.ts';
import { files as scala } from './scala/files.ts';
import { files as shared } from './shared/files.ts';
import { files as swift } from './swift/files.ts';

export type * from './file-rules.ts';

/** Messages and exported schemas list the runners in this order, so add to the end. */
const REGISTERED = [
  javascript,
  python,
  go,
  rust,
  java,
  c,
  shared,
  scala,
  clojure,
  elixir,
  erlang,
  haskell,
  ocaml,
  julia,
  r,
  lua,
  dart,
  fsharp,
  swift,
  ruby,
] as const;

export const FILE_RULES: readonly FileRules[] = REGISTERED;

export type RunnerName = (typeof REGISTERED)[number]['runners'][number];
export const RUNNER_NAMES = REGISTERED.flatMap<RunnerName>(({ runners }) => runners);

/** The order in which help and messages list languages. Any that is not named here comes after these. */
export const LANGUAGE_ORDER = [
  ...['javascript', 'typescript', 'python', 'go', 'rust', 'java', 'c', 'c++', 'kotlin', 'swift', 'dart'],
  ...['scala', 'clojure', 'elixir', 'lua', 'haskell', 'erlang', 'julia', 'r', 'ocaml', 'f#'],
];

/** Languages with no ecosystem. They are known so that their tests are not handed to another language's. */
export const UNSUPPORTED_LANGUAGES: Record<string, Language & { tests?: TestPaths }> = {
  php: { extensions: ['.php'] },
  'c#': { extensions: ['.cs'], tests: { files: [/[a-z\d]Tests?\.cs$/] } },
};
