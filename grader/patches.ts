import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { classifyPath } from '../core/paths.ts';
import { decodePath, GitIndex } from './git-index.ts';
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
  tests.checkOut([...new Set([...tests.changedFromHead(), ...tampered])]);
  for (const path of changed) {
    const name = decodePath(path);
    if (basename(name) === 'package.json' && !job.fixFiles.includes(name)) {
      restoreRunnerSettings(join(job.root, name), tests.read(path));
    }
  }
  return true;
}
