import { languageOf } from '../languages.ts';
import { isFixCode } from '../paths.ts';
import { nearestWith } from '../tree.ts';
import { c } from './c/index.ts';
import { clojure } from './clojure.ts';
import { dart } from './dart.ts';
import type { Ecosystem, Project } from './ecosystem.ts';
import { elixir } from './elixir.ts';
import { erlang } from './erlang.ts';
import { fsharp } from './fsharp.ts';
import { go } from './go/index.ts';
import { haskell } from './haskell.ts';
import { java } from './java/index.ts';
import { javascript } from './javascript/index.ts';
import { julia } from './julia.ts';
import { lua } from './lua.ts';
import { ocaml } from './ocaml.ts';
import { python } from './python/index.ts';
import { r } from './r.ts';
import { rust } from './rust/index.ts';
import { scala } from './scala.ts';
import { swift } from './swift.ts';

/** Of two that cover a pull request equally, the first is chosen. */
export const ECOSYSTEMS: readonly Ecosystem[] = [
  ...[javascript, python, go, rust, scala, java, c],
  ...[clojure, elixir, erlang, haskell, ocaml, julia, r, lua, dart, fsharp, swift],
];

/** Follows the files that the pull request touches: its tests or, where no build system covers those, its fix. */
export function chooseEcosystem({ base, testFiles, fixFiles }: Project): Ecosystem | undefined {
  function best(files: readonly string[], isOwn: (ecosystem: Ecosystem, file: string) => boolean) {
    const scored = ECOSYSTEMS.map((ecosystem) => ({
      ecosystem,
      score: files.filter((file) => isOwn(ecosystem, file)).length,
    }));
    return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0]?.ecosystem;
  }
  const isWrittenIn = ({ languages }: Ecosystem, file: string) => languages.includes(languageOf(file) ?? '');
  const isInPackage = ({ manifestNames }: Ecosystem, file: string) =>
    nearestWith(base, manifestNames, file) !== undefined;
  const covers = (ecosystem: Ecosystem, file: string) => isWrittenIn(ecosystem, file) && isInPackage(ecosystem, file);

  // Tests in a language with no ecosystem are not run by one that merely has a manifest nearby.
  const sources = testFiles.filter(languageOf);
  if (sources.length > 0 && !best(sources, isWrittenIn)) return undefined;
  const code = fixFiles.filter(isFixCode);
  return (
    best(testFiles, covers) ??
    best(code, covers) ??
    best(
      [...testFiles, ...code],
      (ecosystem, file) => Boolean(ecosystem.needsNoManifest) && isWrittenIn(ecosystem, file),
    ) ??
    (sources.length === 0 ? best(testFiles, isInPackage) : undefined)
  );
}
