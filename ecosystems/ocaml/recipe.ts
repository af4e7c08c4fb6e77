import { posix } from 'node:path';
import { classifyPath } from '../../core/domain/files/paths.ts';
import type { TestCommand } from '../../core/image/recipe.ts';
import { captures, unique } from '../../core/util/text.ts';
import { isUnder, readText, type Tree } from '../../core/util/tree.ts';
import type { Given, Project } from '../ecosystem.ts';
import { declaredIn, packageOf } from '../shared/package.ts';
import { debianLibraries, planOf, step, testCommand } from '../shared/plan.ts';
import { evidenceOf, finalVersion, type ReleaseLines } from '../shared/release-lines.ts';
import { chooseVersion } from '../shared/toolchain-version.ts';
import { files } from './files.ts';

/** The versions for recipes that use opam. The others have Debian's. */
const LINES: ReleaseLines = [
  { version: '4.11', released: '2020-08-19' },
  { version: '4.14', released: '2022-03-28' },
  { version: '5.3', released: '2025-01-08' },
];

const NOT_NEEDED = /^(ocaml|dune|jbuilder|ocamlfind|odoc|ocamlformat|bisect_ppx|seq|base-\w+|conf-.*)$/;
/** Debian 12 has dune 2.9. */
const NEEDS_NEWER_DUNE = /\(lang dune [3-9]/;

function dependenciesIn(opam: string): string[] {
  const lists = captures(opam, /^depends:\s*\[([^\]]*)/gm).join(' ');
  const needed = lists.replace(/"[\w-]+"\s*\{[^}]*(with-doc|with-dev-setup|\bdev\b)[^}]*\}|\{[^}]*\}/g, '');
  return captures(needed, /"([a-zA-Z\d][\w-]*)"/g).filter((name) => !NOT_NEEDED.test(name));
}

const inDebian = (name: string) =>
  `lib${name
    .replace(/^ounit2$/i, 'ounit')
    .replaceAll('_', '-')
    .toLowerCase()}-ocaml-dev`;

/** Each program is run from its own folder, where `dune runtest` would give it a copy of its data. */
async function testPrograms(tree: Tree, folder: string): Promise<TestCommand[]> {
  const commands: TestCommand[] = [];
  for (const path of tree.paths.filter((each) => posix.basename(each) === 'dune' && isUnder(each, folder))) {
    const stanzas = ((await readText(tree, path)) ?? '').replace(/;.*/g, '').split(/^(?=\()/m);
    const kinds = classifyPath(path) === 'test' ? /^\((test|executable)s?\s/ : /^\(tests?\s/;
    for (const stanza of stanzas.filter((each) => kinds.test(each))) {
      const framework = /\(libraries[^)]*?\b(alcotest|ounit)/i.exec(stanza)?.[1]?.toLowerCase();
      const names = captures(/\(names?\s([^)]*)/.exec(stanza)?.[1], /(\w+)/g);
      if (framework !== 'alcotest' && framework !== 'ounit') continue;
      const run = (name: string) => ['dune', 'exec', '--profile=release', '--no-print-directory', `./${name}.exe`];
      const cwd = posix.dirname(path);
      commands.push(...names.map((name) => testCommand(framework, run(name), { cwd, targets: [`${name}.ml`, '.'] })));
    }
  }
  return commands;
}

/** Debian's libraries come compiled, so opam is used only where they do not serve. */
export async function derive(project: Project, repairs: readonly string[], given: Given) {
  const pack = await packageOf(project, files.manifests);
  const opamFiles = project.merged.paths.filter(
    (path) => path.endsWith('.opam') && posix.dirname(path) === pack.folder,
  );
  const textOf = async (tree: Tree) => (await Promise.all(opamFiles.map((path) => readText(tree, path)))).join('\n');
  const own = opamFiles.map((path) => posix.basename(path, '.opam')).filter((name) => /^[\w-]+$/.test(name));
  const opam = { atBase: await textOf(project.base), withFix: await textOf(project.merged) };
  const { all, added } = declaredIn(opam, (text) => dependenciesIn(text).filter((name) => !own.includes(name)));
  const programs = await testPrograms(project.merged, pack.folder);
  const libraries = unique([...all, ...programs.map(({ runner }) => runner)]);

  const withOpam = repairs.includes('from-registry') || NEEDS_NEWER_DUNE.test(pack.withFix);
  const choice = withOpam
    ? finalVersion(
        LINES,
        await chooseVersion(project, LINES, { names: ['ocaml', 'ocaml-compiler'] }),
        repairs,
        given.toolchainVersion,
      )
    : { version: '4.13', source: 'Debian' };
  const { version } = choice;
  const via = withOpam ? ['opam', 'exec', '--'] : [];
  const whole = testCommand('exit-status', ['dune', 'runtest', '--force', '--profile=release'], { cwd: pack.folder });

  return planOf({
    ecosystem: 'ocaml',
    toolchain: withOpam
      ? { name: 'ocaml', version, tools: ['opam'], setup: [] }
      : { name: 'ocaml', version, fromDebian: 'ocaml', tools: ['ocaml-dune', 'ocaml-findlib'], setup: [] },
    ...(withOpam && { registry: 'https://opam.ocaml.org/repo', env: { OPAMYES: '1', OPAMROOTISOK: '1' } }),
    resolution: 'unpinned',
    files: new Map(
      withOpam
        ? await Promise.all(
            opamFiles.map(
              async (path) =>
                [
                  posix.basename(path),
                  (await readText(added.length > 0 ? project.merged : project.base, path)) ?? '',
                ] as const,
            ),
          )
        : [],
    ),
    install: withOpam
      ? [
          'opam init --disable-sandboxing --no-setup --compiler=ocaml-system && opam install dune && opam install --deps-only --with-test .',
        ]
      : [debianLibraries(libraries.map(inDebian), own.map(inDebian))],
    added,
    prepare: [step([...via, 'dune build --profile=release @install'].join(' '), pack.folder)],
    tests: (programs.length > 0 ? programs : [whole]).map((test) => ({ ...test, argv: [...via, ...test.argv] })),
    evidence: [
      evidenceOf('OCaml', choice),
      { choice: 'libraries', value: libraries.join(', '), source: opamFiles.join(', ') || 'the dune files' },
    ],
  });
}
