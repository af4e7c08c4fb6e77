import { classifyPath } from '../../../core/domain/files/paths.ts';
import type { Plan, Project } from '../../../ecosystems/ecosystem.ts';
import { planOf, projectOf } from '../projects.ts';
import { C } from './c.ts';
import { CLOJURE } from './clojure.ts';
import { DART } from './dart.ts';
import { ELIXIR } from './elixir.ts';
import { ERLANG } from './erlang.ts';
import type { Example } from './example.ts';
import { FSHARP } from './fsharp.ts';
import { GO } from './go.ts';
import { HASKELL } from './haskell.ts';
import { JAVA } from './java.ts';
import { JULIA } from './julia.ts';
import { KOTLIN } from './kotlin.ts';
import { LUA } from './lua.ts';
import { OCAML } from './ocaml.ts';
import { PYTHON } from './python.ts';
import { R } from './r.ts';
import { RUST } from './rust.ts';
import { SCALA } from './scala.ts';
import { SWIFT } from './swift.ts';

/** `npm test` builds a few, and `npm run test:examples` all. */
export const EXAMPLES: [name: string, example: Example][] = Object.entries({
  ...RUST,
  ...JAVA,
  ...GO,
  ...PYTHON,
  ...C,
  ...KOTLIN,
  ...SCALA,
  ...CLOJURE,
  ...ELIXIR,
  ...ERLANG,
  ...HASKELL,
  ...OCAML,
  ...JULIA,
  ...R,
  ...LUA,
  ...DART,
  ...FSHARP,
  ...SWIFT,
});

export const EXAMPLES_DATE = '2024-03-01T00:00:00.000Z';

export function projectOfExample({ files, change }: Example): Project {
  const testFiles = Object.keys(change).filter((path) => classifyPath(path) === 'test');
  const fixFiles = Object.keys(change).filter((path) => !testFiles.includes(path));
  return projectOf(files, { fix: change, testFiles, fixFiles, date: EXAMPLES_DATE });
}

export const planOfExample = (example: Example): Promise<Plan> => planOf(projectOfExample(example));
