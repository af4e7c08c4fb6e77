import { changedPaths, diffFiles } from '../../../clients/git/diff.ts';
import type { Git } from '../../../clients/git/git.ts';
import type { Change } from '../../../core/domain/changes/change.ts';
import { splitPatch } from '../../../core/domain/changes/patch.ts';
import type { PullRequest } from '../../../core/domain/changes/pull-request.ts';
import { problemOfBug } from '../../../core/domain/synthetic/bug.ts';
import { bugOf, commitBug } from './commits.ts';

/** Its test patch is empty, as the repository's own tests decide. */
export async function changeOfBug(git: Git, pull: PullRequest): Promise<Change> {
  const span = await commitBug(git, pull);
  const commits = [span.baseCommit, span.resultCommit] as const;
  const patches = splitPatch(await diffFiles(git, ...commits, await changedPaths(git, ...commits)));
  const statement = problemOfBug(bugOf(pull));
  return { ...span, ...patches, issues: [], statement, statementSource: 'failures', flags: [] };
}
