import { existsSync, lstatSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { withInlineTests } from '../core/ecosystems/rust/inline-tests.ts';
import { classifyPath } from '../core/paths.ts';
import { decodePath, GitIndex, type RawPath } from './git-index.ts';
import { restoreRunnerSettings } from './runner-settings.ts';

interface PatchJob {
  root: string;
  /** The folder that holds the patches. */
  home: string;
  scratch: string;
  fixFiles: string[];
}

/** HEAD with the named patch, `absent` if there is no such patch, or `not-applied`. */
function stage(name: string, { root, home, scratch }: PatchJob): GitIndex | 'absent' | 'not-applied' {
  const patch = join(home, name);
  if (!existsSync(patch)) return 'absent';
  const index = new GitIndex(root, join(scratch, `${name}.index`));
  const isEmpty = readFileSync(patch, 'latin1').trim() === '';
  return isEmpty || index.apply(patch) ? index : 'not-applied';
}

/** Writes the solution, then the task's tests over it. Returns false, with the tree untouched, if either does not apply. */
export function applyPatches(job: PatchJob): boolean {
  const solution = stage('solution.patch', job);
  const tests = stage('test.patch', job);
  if (solution === 'not-applied' || tests === 'not-applied') return false;

  const solved = solution === 'absent' ? [] : solution.changedFromHead();
  if (solution !== 'absent') solution.checkOut(solved);
  if (tests === 'absent') return true;

  // Some harnesses apply the solution themselves, so the work tree is searched as well.
  const changed = [...new Set([...solved, ...tests.changedInWorkTree()])];
  // The reference patch changes nothing on the test side, so no solution needs to: not even a helper or a hook.
  const tampered = changed.filter((path) => classifyPath(decodePath(path)) === 'test');
  const hasInlineTests = (path: RawPath) => path.endsWith('.rs') && classifyPath(decodePath(path)) !== 'test';
  const own = tests.changedFromHead();
  tests.checkOut([...new Set([...own.filter((path) => !hasInlineTests(path)), ...tampered])]);
  for (const path of new Set([...changed, ...own])) {
    const name = decodePath(path);
    if (hasInlineTests(path)) restoreInlineTests(join(job.root, name), tests.read(path));
    if (basename(name) === 'package.json' && !job.fixFiles.includes(name)) {
      restoreRunnerSettings(join(job.root, name), tests.read(path)?.toString());
    }
  }
  return true;
}

/** Keeps the file's code. A file that the task does not have is left with no tests. */
function restoreInlineTests(file: string, original: Buffer | undefined): void {
  if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return;
  const source = readFileSync(file, 'latin1');
  const restored = withInlineTests(source, original?.toString('latin1') ?? '');
  if (restored !== source) writeFileSync(file, restored, 'latin1');
}
