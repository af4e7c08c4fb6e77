import { existsSync, lstatSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { withInlineTests } from '../core/ecosystems/rust/inline-tests.ts';
import type { GraderJob } from '../core/grading.ts';
import { classifyPath } from '../core/paths.ts';
import { decodePath, GitIndex, type RawPath } from './git-index.ts';
import { canHoldHook, restoreRunnerSettings } from './runner-settings.ts';

interface PatchJob extends Pick<GraderJob, 'baseCommit' | 'fixFiles'> {
  root: string;
  /** The folder that holds the patches. */
  home: string;
  scratch: string;
}

/** The base with the named patch, `absent` if there is no such patch, or `not-applied`. */
function stage(name: string, { root, home, scratch, baseCommit }: PatchJob): GitIndex | 'absent' | 'not-applied' {
  const file = join(home, name);
  if (!existsSync(file)) return 'absent';
  const index = new GitIndex(root, join(scratch, `${name}.index`), baseCommit);
  const patch = readFileSync(file);
  return patch.toString('latin1').trim() === '' || index.apply(patch) ? index : 'not-applied';
}

/** Writes the solution, then the task's tests over it. Returns false, with the tree untouched, if either does not apply. */
export function applyPatches(job: PatchJob): boolean {
  const solution = stage('solution.patch', job);
  const tests = stage('test.patch', job);
  if (solution === 'not-applied' || tests === 'not-applied') return false;

  const isInFix = (path: RawPath) => job.fixFiles.includes(decodePath(path));
  let solved: RawPath[] = [];
  if (solution !== 'absent') {
    // A patch can write over an installed runner, as git does not know that it is there.
    const installed = new Set(solution.addedOverInstalled());
    solved = solution.changedFromBase().filter((path) => isInFix(path) || !installed.has(path));
    solution.checkOut(solved);
  }
  // Some harnesses apply the solution themselves, so the work tree is searched as well.
  if (tests !== 'absent') restoreTests(job.root, tests, new Set([...solved, ...tests.changedInWorkTree()]), isInFix);
  return true;
}

function restoreTests(root: string, tests: GitIndex, changed: Set<RawPath>, isInFix: (path: RawPath) => boolean) {
  const known = new Set(tests.paths());
  const isTest = (path: RawPath) => classifyPath(decodePath(path)) === 'test';
  const hasInlineTests = (path: RawPath) => path.endsWith('.rs') && !isTest(path);
  // The reference patch changes none of these, so no solution needs to: not even a helper or a hook.
  const tampered = [...changed].filter((path) => !isInFix(path) && (isTest(path) || canHoldHook(path, known)));
  const own = tests.changedFromBase();
  tests.checkOut([...new Set([...own.filter((path) => !hasInlineTests(path)), ...tampered])]);
  for (const path of new Set([...changed, ...own])) {
    const file = join(root, decodePath(path));
    if (hasInlineTests(path)) restoreInlineTests(file, tests.read(path));
    if (basename(file) === 'package.json' && !isInFix(path)) restoreRunnerSettings(file, tests.read(path)?.toString());
  }
}

/** Keeps the file's code. A file that the task does not have is left with no tests. */
function restoreInlineTests(file: string, original: Buffer | undefined): void {
  if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return;
  const source = readFileSync(file, 'latin1');
  const restored = withInlineTests(source, original?.toString('latin1') ?? '');
  if (restored !== source) writeFileSync(file, restored, 'latin1');
}
