import { join } from 'node:path';
import { Fault } from '../../core/domain/errors.ts';
import { APPLY_ATTEMPTS, withFinalNewline } from '../../core/grading/patch-repairs.ts';
import { readCommit } from './commits.ts';
import { commitOf } from './edit-tree.ts';
import { BOUNDED_TREES, type Git } from './git.ts';
import { withScratchFolder } from './scratch.ts';

const ABOUT_THE_PATCH =
  /does not apply|already exists|does not exist in|invalid path|both a file and|corrupt|no valid patches|patch (?:fragment|with only)|header lacks|bad git-diff|unrecognized input|binary patch/i;

export type Patched = { tree: string } | { why: string };

/** The tree of a commit with these patches applied one after another, or why one of them does not apply. */
export function applyToTree(git: Git, commit: string, patches: Buffer[], attempts = APPLY_ATTEMPTS): Promise<Patched> {
  return withScratchFolder(async (folder) => {
    const env = { GIT_INDEX_FILE: join(folder, 'index') };
    async function whyNot(input: Buffer, [options = [], ...others]: string[][]): Promise<string | undefined> {
      try {
        await git.text(['apply', '--cached', ...options], { env, input });
        return undefined;
      } catch (error) {
        if (!(error instanceof Fault && ABOUT_THE_PATCH.test(error.message))) throw error;
        return others.length > 0 ? whyNot(input, others) : error.message;
      }
    }

    await git.text(['read-tree', commit], { env: { ...env, ...BOUNDED_TREES } });
    for (const patch of patches.filter(({ length }) => length > 0)) {
      const why = await whyNot(withFinalNewline(patch), attempts);
      if (why) return { why };
    }
    return { tree: await git.text(['write-tree', '--missing-ok'], { env }) };
  });
}

/** The same input gives the same commit. It is dated `date`, or as its parent if that is later. */
export async function commitPatches(git: Git, parent: string, patches: Buffer[], date: string) {
  const patched = await applyToTree(git, parent, patches);
  if ('why' in patched) return patched;
  const { committedAt } = await readCommit(git, parent);
  const time = Math.max(Date.parse(committedAt), Date.parse(date) || 0);
  return { commit: await commitOf(git, patched.tree, { parent, time, message: 'Imported' }) };
}
