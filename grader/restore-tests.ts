import { lstatSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { classifyPath } from '../core/domain/files/paths.ts';
import { findShipped } from '../core/domain/files/shipped.ts';
import { isNamedAsTest } from '../core/domain/files/test-paths.ts';
import type { GraderJob } from '../core/grading/contract.ts';
import { withDoctests } from '../core/grading/doctests.ts';
import { unique, without } from '../core/util/text.ts';
import { withInlineTests } from '../ecosystems/rust/inline-tests.ts';
import { filesAbove, isInTestModule, moduleFilesOf } from '../ecosystems/rust/test-modules.ts';
import { decodePath, type GitIndex, type RawPath } from './git-index.ts';
import { canHoldHook, restoreRunnerSettings } from './runner-settings.ts';

interface Restoration extends Pick<GraderJob, 'fixFiles' | 'listedFiles'> {
  root: string;
  base: GitIndex;
  /** The base with the test patch. */
  tests: GitIndex;
  /** What the solution has changed. */
  edited: RawPath[];
}

const isTest = (path: RawPath) => classifyPath(decodePath(path)) === 'test';

/** Writes the task's tests, and gives the files in which that undid a change of the solution's. */
export async function restoreTests(restoration: Restoration): Promise<RawPath[]> {
  const { root, base, tests, edited, fixFiles, listedFiles } = restoration;
  const isIn = (paths: string[] | undefined, path: RawPath) => paths?.includes(decodePath(path)) ?? false;
  const fileOf = (path: RawPath) => join(root, decodePath(path));
  const before = new Map(edited.map((path) => [path, textOf(fileOf(path))]));

  // The reference patch changes none of these, so no solution needs to: not even a helper or a hook.
  const known = new Set(tests.paths());
  const foreign = edited.filter((path) => !isIn(fixFiles, path));
  const shipped = await shippedAmong(foreign.filter(isTest), known, restoration);
  const testModules = testModulesAmong(foreign, tests);
  const tampered = foreign.filter(
    (path) =>
      isIn(listedFiles?.tests, path) ||
      testModules.includes(path) ||
      canHoldHook(path, known) ||
      (isTest(path) && !shipped.includes(path)),
  );
  const own = tests.changedFromBase();
  const whole = unique([...own.filter((path) => !changesOnlyInlineTests(path, restoration)), ...tampered]);
  tests.checkOut(whole);

  const keptAsWritten: RawPath[] = [];
  for (const path of without(unique([...edited, ...own]), whole)) {
    const file = fileOf(path);
    if (basename(file) === 'package.json' && !isIn(fixFiles, path))
      restoreRunnerSettings(file, tests.read(path)?.toString());
    const hasDoctests = isIn(listedFiles?.doctests, path);
    const source = hasDoctests || path.endsWith('.rs') ? textOf(file) : undefined;
    if (source === undefined) continue;
    const withTestsOf = (index: GitIndex) => {
      const original = index.read(path)?.toString('latin1') ?? '';
      const code = path.endsWith('.rs') ? withInlineTests(source, original) : source;
      return hasDoctests ? withDoctests(path, code, original) : code;
    };
    const restored = withTestsOf(tests);
    if (restored === source) continue;
    writeFileSync(file, restored, 'latin1');
    // The task's new inline tests are only added to a solution that had left the old ones alone.
    if (withTestsOf(base) === source) keptAsWritten.push(path);
  }
  return without(edited, keptAsWritten).filter((path) => textOf(fileOf(path)) !== before.get(path));
}

function textOf(file: string): string | undefined {
  try {
    return lstatSync(file).isFile() ? readFileSync(file, 'latin1') : undefined;
  } catch {
    // It is not there, or a file stands where its folder was.
    return undefined;
  }
}

/** The Rust files that only `#[cfg(test)]` brings in, which hold tests and their helpers whatever their names. */
function testModulesAmong(paths: RawPath[], tests: GitIndex): RawPath[] {
  const sources = paths.filter((path) => path.endsWith('.rs') && !isTest(path));
  const known = new Set(sources.length > 0 ? tests.paths() : []);
  const modules = unique(sources.flatMap(filesAbove))
    .filter((path) => known.has(path))
    .flatMap((path) => moduleFilesOf(path, tests.read(path)?.toString('latin1') ?? ''));
  return sources.filter((path) => isInTestModule(path, modules));
}

/** Such a Rust file keeps the solution's code. Another dataset's test patch may change any part of one, or add it. */
function changesOnlyInlineTests(path: RawPath, { base, tests, fixFiles }: Restoration): boolean {
  if (!path.endsWith('.rs')) return false;
  if (fixFiles.includes(decodePath(path))) return true;
  if (isTest(path)) return false;
  const before = base.read(path)?.toString('latin1');
  const after = tests.read(path)?.toString('latin1');
  return before !== undefined && after !== undefined && withInlineTests(before, after) === after;
}

/**
 * The product's files among these test-side ones, and new files beside such. The base decides, so a solution cannot make a
 * helper of the tests its own by importing it.
 */
async function shippedAmong(
  paths: RawPath[],
  known: Set<RawPath>,
  { base, fixFiles }: Restoration,
): Promise<RawPath[]> {
  const added = paths.filter((path) => !known.has(path) && !isNamedAsTest(basename(path)));
  const neighbours = [...known].filter((path) => added.some((other) => dirname(other) === dirname(path)));
  const shipped = await findShipped(
    unique([...paths.filter((path) => known.has(path)), ...neighbours]),
    base.sources(),
  );
  const folders = [...shipped, ...fixFiles.filter(isTest)].map((path) => dirname(path));
  return [...shipped, ...added.filter((path) => folders.includes(dirname(path)))];
}
