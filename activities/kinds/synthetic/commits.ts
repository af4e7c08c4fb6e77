// The two commits of a synthetic bug. They are in no remote, so each host makes the same ones for itself.
import { changedPaths, diffFiles } from '../../../clients/git/diff.ts';
import { commitOf, treeWithFile, treeWithout } from '../../../clients/git/edit-tree.ts';
import type { Git } from '../../../clients/git/git.ts';
import type { Span } from '../../../core/domain/changes/change.ts';
import type { PullRequest } from '../../../core/domain/changes/pull-request.ts';
import type { Bug, BugEdit } from '../../../core/domain/synthetic/bug.ts';
import { applyEdit } from '../../../ecosystems/shared/mutation/mutations.ts';

export function bugOf({ bug, number }: PullRequest): Bug {
  if (!bug) throw new Error(`candidate ${number} is no synthetic bug`);
  return bug;
}

/** The result is the unbroken code. The base has no parent, and a message that says nothing. */
export async function commitBug(git: Git, pull: PullRequest): Promise<Span> {
  const { edits, leftOut } = bugOf(pull);
  const parent = pull.mergeCommit ?? '';
  const time = Date.parse(pull.createdAt);
  const resultCommit =
    leftOut.length > 0
      ? await commitOf(git, await treeWithout(git, parent, leftOut), { parent, time, message: 'Without build outputs' })
      : parent;
  const broken = await treeWithEdits(git, resultCommit, edits);
  return {
    baseCommit: await commitOf(git, broken, { time, message: 'Initial commit' }),
    resultCommit,
    method: 'synthetic',
  };
}

async function treeWithEdits(git: Git, commit: string, edits: readonly BugEdit[]): Promise<string> {
  let tree = commit;
  for (const edit of edits) {
    const source = await git.bytes(['cat-file', 'blob', `${commit}:${edit.path}`]);
    tree = await treeWithFile(git, tree, edit.path, Buffer.from(applyEdit(source.toString(), edit)));
  }
  return tree;
}

/** The patch that makes these edits to a commit. */
export async function patchOfEdits(git: Git, commit: string, edits: readonly BugEdit[]): Promise<Buffer> {
  const tree = await treeWithEdits(git, commit, edits);
  const files = await diffFiles(git, commit, tree, await changedPaths(git, commit, tree));
  return Buffer.concat(files.map(({ diff }) => diff));
}
