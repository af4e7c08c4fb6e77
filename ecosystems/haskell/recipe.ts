import { posix } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import type { TestCommand } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { captures } from '../../core/util/text.ts';
import { fileIn, folderPath, isUnder, readData } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { declaredIn, packageOf, type Package } from '../shared/package.ts';
import { debianLibraries, planOf, step, testCommand } from '../shared/plan.ts';
import { files } from './files.ts';

const PART_OF_GHC =
  /^(array|base|binary|bytestring|Cabal|containers|deepseq|directory|exceptions|filepath|ghc(-(boot|boot-th|bignum|prim|heap))?|haskeline|integer-gmp|mtl|parsec|pretty|process|stm|template-haskell|terminfo|text|time|transformers|unix|xhtml|Win32)$/;

/** The settings that cabal would write for itself make it ask Hackage for keys. */
const NO_HACKAGE = 'install -D /dev/null ~/.cabal/config';

/** A library, a program or a test suite. */
interface Component {
  kind: string;
  name: string;
  main: string;
  folders: string[];
  needs: string[];
}

const nameOf = (constraint: string) => /^\s*([A-Za-z\d][\w-]*)/.exec(constraint)?.slice(1) ?? [];

function inCabalFile(text: string): Component[] {
  const stanzas = text.replace(/^\s*--.*/gm, '').split(/^(?=\w)/m);
  return stanzas.map((stanza) => {
    const [, kind = '', name = ''] = /^([\w-]+)[ \t]*([\w-]*)/.exec(stanza) ?? [];
    // A field goes on for as long as lines are indented further than its name.
    const field = (key: string) =>
      [...stanza.matchAll(new RegExp(`^([ \\t]+)${key}\\s*:(.*(?:\\s*\\n\\1[ \\t].*)*)`, 'gim'))].map(
        ([, , value = '']) => value.trim(),
      );
    const needs = field('build-depends').flatMap((value) => value.split(',').flatMap(nameOf));
    const folders = field('hs-source-dirs').flatMap((value) => value.split(/[\s,]+/).filter(Boolean));
    return { kind: kind.toLowerCase(), name, main: field('main-is')[0] ?? '', folders, needs };
  });
}

const List = z.union([z.string().transform((one) => [one]), z.array(z.string().catch(''))]).catch([]);
const Section = z.object({ main: z.string().catch(''), 'source-dirs': List, dependencies: List });
const Sections = z.record(z.string(), Section).catch({});
const Hpack = Section.extend({ library: Section.optional().catch(undefined), executables: Sections, tests: Sections });

async function componentsOf({ merged }: Project, { path, withFix }: Package): Promise<Component[]> {
  if (path.endsWith('.cabal')) return inCabalFile(withFix);
  const hpack = await readData(merged, path, parse, Hpack);
  if (!hpack) return [];
  const sections = {
    library: { '': hpack, library: hpack.library ?? hpack },
    executable: hpack.executables,
    'test-suite': hpack.tests,
  };
  return Object.entries(sections).flatMap(([kind, named]) =>
    Object.entries(named).map(([name, { main, 'source-dirs': folders, dependencies }]) => ({
      kind,
      name,
      main,
      folders,
      needs: dependencies.flatMap(nameOf),
    })),
  );
}

const inDebian = (name: string) => `libghc-${name === 'QuickCheck' ? 'quickcheck2' : name.toLowerCase()}-dev`;

function runnerFor(needs: string[]): TestCommand['runner'] {
  if (needs.includes('tasty')) return 'tasty';
  return needs.includes('hspec') ? 'hspec' : 'exit-status';
}

/** Debian's libraries come compiled. Hackage's and Stackage's take many minutes, so they are the repairs. */
export async function derive(project: Project, repairs: readonly string[]) {
  const pack = await packageOf(project, files.manifests);
  const components = await componentsOf(project, pack);
  const foldersOf = ({ folders }: Component) => (folders.length > 0 ? folders : ['.']).map((each) => folderPath(each));
  const all = components.filter(({ kind }) => kind === 'test-suite');
  const touched = all.filter((suite) =>
    project.testFiles.some((file) => foldersOf(suite).some((folder) => isUnder(file, pack.at(folder)))),
  );
  const suites = touched.length > 0 ? touched : all;
  if (suites.length === 0) return { cause: 'no-test-runner', detail: `${pack.path} has no test suite` } as const;

  const own = captures(pack.atBase, /^name\s*:\s*["']?([A-Za-z\d][\w-]*)/gim);
  const built = [...components.filter(({ kind }) => /^(library|common|executable)$/.test(kind)), ...all];
  const isOutside = (name: string) =>
    !PART_OF_GHC.test(name) && !own.includes(name) && !components.some((each) => each.name === name);
  const needs = built.flatMap((each) => each.needs).filter(isOutside);
  const { added } = declaredIn(pack, (text) => needs.filter((name) => text.includes(name)));
  const shared = components.filter(({ kind }) => kind === 'common').flatMap((each) => each.needs);

  const withStack = repairs.includes('with-stack') && fileIn(project.base, '.', ['stack.yaml']) !== undefined;
  const fromRegistry = withStack || repairs.includes('from-registry');
  const names = suites.map(({ name }) => name);
  const asOf = `--index-state=${project.date.slice(0, 10)}T00:00:00Z`;
  const cabal = ['--enable-tests', '-O0', asOf];
  const tool = withStack
    ? {
        build: shellWords('stack', 'build', '--fast', '--no-run-tests', ...names.map((name) => `:${name}`)),
        test: (name: string) => ['stack', 'test', '--fast', `:${name}`],
      }
    : fromRegistry
      ? {
          build: `cabal update && ${shellWords('cabal', 'build', ...cabal, ...names.map((name) => `test:${name}`))}`,
          test: (name: string) => ['cabal', 'test', '--offline', ...cabal, '--test-show-details=direct', name],
        }
      : {
          build: `cabal v1-configure --enable-tests -O0 --allow-newer --allow-older && ${shellWords('cabal', 'v1-build', ...names)}`,
          test: (name: string) => ['cabal', 'v1-test', '--show-details=direct', name],
        };
  const hasOnlyHpack = !pack.path.endsWith('.cabal');
  const discovery = needs.includes('hspec') ? ['hspec-discover'] : [];

  return planOf({
    ecosystem: 'haskell',
    toolchain: { name: 'ghc', version: '9.0', fromDebian: 'ghc', tools: ['cabal-install', 'hpack'], setup: [] },
    ...(fromRegistry && { registry: 'https://hackage.haskell.org/root.json' }),
    systemPackages: withStack ? ['haskell-stack'] : [],
    resolution: withStack ? 'lockfile' : fromRegistry ? 'date' : 'unpinned',
    install: fromRegistry
      ? []
      : [debianLibraries([...needs.map(inDebian), ...discovery], own.map(inDebian)), NO_HACKAGE],
    added: fromRegistry ? [] : added,
    prepare: [step(`${hasOnlyHpack ? 'hpack && ' : ''}${tool.build}`, pack.folder)],
    build: hasOnlyHpack ? [step('hpack', pack.folder)] : [],
    tests: suites.map((suite) => {
      const runner = runnerFor([...suite.needs, ...shared]);
      const folders = foldersOf(suite);
      const mains = folders.map((folder) => posix.join(folder, suite.main));
      const main = mains.find((path) => project.merged.paths.includes(pack.at(path))) ?? suite.name;
      const targets = runner === 'exit-status' ? [] : [main, ...folders];
      return testCommand(runner, tool.test(suite.name), { cwd: pack.folder, targets });
    }),
    evidence: [
      { choice: 'GHC', value: withStack ? "the resolver's" : '9.0', source: withStack ? 'stack.yaml' : 'Debian' },
      { choice: 'test suites', value: names.join(', '), source: pack.path },
    ],
  });
}
