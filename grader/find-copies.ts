// Runs in a task's image, and writes down where it has a later release of the project or a file with the fix.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, extname, join, parse, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { unzipSync } from 'fflate';
import { z } from 'zod';
import {
  areAlike,
  CopySearch,
  findReleases,
  holdsFix,
  IN_ARCHIVE,
  isLater,
  originalsIn,
  tellingLines,
  versionInName,
  type Copy,
  type Original,
  type OwnPackage,
} from '../core/image/copies.ts';
import { parseJson } from '../core/util/json.ts';
import { isWithin } from './paths.ts';

const OUTPUT = { encoding: 'utf8', maxBuffer: 2 ** 30 } as const;
const FILES_TO_COMPARE = 50;
const ARCHIVE = /\.(?:jar|whl|zip|egg)$/;

const home = dirname(fileURLToPath(import.meta.url));
const search = CopySearch.parse(JSON.parse(readFileSync(join(home, 'search.json'), 'utf8')));
const { workdir, originals } = search;
if (originals) execFileSync('/usr/bin/git', ['-C', workdir, 'checkout', '--quiet', '--force'], { stdio: 'ignore' });

const listed = (output: string) => output.split('\0').filter(Boolean);
const files = listed(execFileSync('/usr/bin/find', ['/', '-xdev', '-type', 'f', '-print0'], OUTPUT)).filter(
  (path) => !isWithin(path, home) && !isWithin(path, join(workdir, '.git')),
);
const isFile = new Set(files);
const tracked = new Set(
  listed(execFileSync('/usr/bin/git', ['-C', workdir, 'ls-files', '-z'], OUTPUT)).map((path) => join(workdir, path)),
);

function entriesOf(archive: string): string[] {
  const entries: string[] = [];
  /** Takes the name and refuses the entry, so that nothing is inflated. */
  function filter({ name }: { name: string }): boolean {
    entries.push(`${archive}${IN_ARCHIVE}${name}`);
    return false;
  }
  try {
    unzipSync(readFileSync(archive), { filter });
  } catch {
    // Packages ship broken archives as test data.
  }
  return entries.filter((entry) => !entry.endsWith('/'));
}

function contentOf(path: string): string | undefined {
  const [file = '', entry] = path.split(IN_ARCHIVE);
  if (!isFile.has(file)) return undefined;
  const bytes = readFileSync(file);
  const content = entry === undefined ? bytes : unzipSync(bytes, { filter: ({ name }) => name === entry })[entry];
  return content && Buffer.from(content).toString();
}

function readsLikeBase(root: string, { source, files: names }: OwnPackage): boolean {
  const pairs = names.slice(0, FILES_TO_COMPARE).flatMap((name) => {
    const copy = contentOf(join(root, name));
    return copy === undefined ? [] : [{ base: contentOf(join(workdir, source, name)) ?? '', copy }];
  });
  return areAlike(pairs);
}

function versionAt(root: string, paths: readonly string[]): string | undefined {
  const [archive = '', entry] = root.split(IN_ARCHIVE);
  if (entry === undefined) {
    const text = contentOf(join(root, 'package.json')) ?? '';
    return parseJson(z.object({ version: z.string() }), text)?.version ?? versionInName(root);
  }
  // An archive that bundles the package has the version of something else.
  const entries = paths.filter((path) => path.startsWith(`${archive}${IN_ARCHIVE}`) && !path.includes('/META-INF/'));
  const own = entries.filter((path) => isWithin(path, root));
  return 2 * own.length >= entries.length ? versionInName(archive) : undefined;
}

/** Builds install the base itself, too. */
function isAsBase(root: string, { source }: OwnPackage): boolean {
  const fixed = search.files.filter(({ path }) => isWithin(join(workdir, path), join(workdir, source)));
  const pairs = fixed.map(({ path }) => ({
    base: contentOf(join(workdir, path)),
    copy: contentOf(join(root, relative(source, path))),
  }));
  return pairs.some(({ base }) => base !== undefined) && pairs.every(({ base, copy }) => base === copy);
}

function laterReleases(): Copy[] {
  const archives = files.filter((path) => ARCHIVE.test(path) && !isWithin(path, workdir));
  const paths = [...files.filter((path) => !tracked.has(path)), ...archives.flatMap(entriesOf)];
  return search.packages.flatMap((own) => {
    const roots = findReleases(own, paths);
    const built = own.isCompiled ? roots.filter((root) => isWithin(root, workdir)) : [];
    // Test classes often share the folder's name.
    const source = own.isCompiled
      ? built.find((root) => !/test-classes|\/test\//.test(root))
      : join(workdir, own.source);
    return roots
      .filter((root) => root !== source && !built.includes(root))
      .filter((root) => originals ?? (isLater(versionAt(root, paths), own.version) && !isAsBase(root, own)))
      .filter((root) => !own.isNameAmbiguous || readsLikeBase(root, own))
      .map((path) => ({ path, own: source }));
  });
}

/** The files that have any of these lines, and are of the same kind as one of `sources`. */
function filesWithLines(lines: readonly string[], sources: readonly { path: string }[]): string[] {
  const patterns = join(home, 'patterns');
  if (lines.length === 0) return [];
  writeFileSync(patterns, lines.join('\n'));
  const kindOf = (path: string) => extname(path).replace(/^\.[cm]js$/, '.js');
  const kinds = new Set(sources.map(({ path }) => kindOf(path)));
  const input = files.filter((path) => kinds.has(kindOf(path))).join('\0');
  const grep = ['-0r', '/usr/bin/grep', '-lIZF', '-f', patterns, '--'];
  return listed(spawnSync('/usr/bin/xargs', grep, { ...OUTPUT, input, env: { LC_ALL: 'C' } }).stdout);
}

const linesOf = (path: string) => tellingLines(readFileSync(path, 'utf8'));

/** Files of the repository count too, such as a library's one-file edition. */
function filesWithOriginals(wanted: readonly Original[]): Copy[] {
  const sourcesOf = originalsIn(wanted);
  return filesWithLines(
    wanted.flatMap(({ lines }) => lines),
    wanted,
  ).flatMap((path) =>
    sourcesOf(linesOf(path))
      .map((source) => ({ path, own: join(workdir, source) }))
      .filter(({ own }) => own !== path),
  );
}

function filesWithFix(): Copy[] {
  const found = filesWithLines(
    search.files.flatMap((file) => file.added),
    search.files,
  );

  // Lines that the fix only moves or repeats are in the base already, and give nothing away.
  const inBase = new Set(found.filter((path) => tracked.has(path)).flatMap((path) => [...linesOf(path)]));
  const fixed = search.files.map((file) => ({ ...file, added: file.added.filter((line) => !inBase.has(line)) }));
  return found
    .filter((path) => !tracked.has(path))
    .flatMap((path) => {
      const lines = linesOf(path);
      const file = fixed.find((each) => holdsFix(each, path, lines));
      if (!file) return [];
      const own = join(workdir, file.path);
      return [tracked.has(own) && basename(own) === basename(path) ? { path, own } : { path }];
    });
}

/** Python keeps what it has compiled from a file beside that. */
function compiledFrom({ path }: Copy): Copy[] {
  const { dir, name, ext } = parse(path);
  const isCompiled = (other: string) => other === `${path}c` || other.startsWith(join(dir, '__pycache__', `${name}.`));
  return ext === '.py' ? files.filter(isCompiled).map((compiled) => ({ path: compiled })) : [];
}

const all = [...laterReleases(), ...filesWithFix()];
const outermost = all.filter(
  (copy, i) => !all.some((other, j) => (other.path === copy.path ? j < i : isWithin(copy.path, other.path))),
);
const copies = [...outermost, ...outermost.flatMap(compiledFrom)].sort((a, b) => (a.path < b.path ? -1 : 1));
writeFileSync(join(home, 'copies.json'), JSON.stringify([...copies, ...filesWithOriginals(originals ?? [])]));
