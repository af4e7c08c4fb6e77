import { resolveCommits } from '../../../clients/git/commits.ts';
import { changedPaths } from '../../../clients/git/diff.ts';
import type { Git } from '../../../clients/git/git.ts';
import { lacksNeededFiles, PARTIAL_CLONE } from '../../../clients/git/incomplete.ts';
import { applyToTree, commitPatches } from '../../../clients/git/patched.ts';
import type { Change } from '../../../core/domain/changes/change.ts';
import type { Config } from '../../../core/domain/collections/config.ts';
import { withoutBinaryStubs } from '../../../core/grading/patch-repairs.ts';
import { captures } from '../../../core/util/text.ts';
import type { Claim } from '../../../prisma/store/claims.ts';
import { makePatches } from '../../stages/harvest/patches.ts';
import type { Refusal } from '../kind.ts';

/** The change that another tool's row describes, from its own base and patches. */
export async function importChange(git: Git, claim: Claim, limits: Config['harvest']): Promise<Change | Refusal> {
  const baseCommit = (await resolveCommits(git, [claim.baseCommit])).get(claim.baseCommit);
  if (!baseCommit) return { reason: 'no-base', why: `the repository has no commit ${claim.baseCommit}` };
  const named = () => captures(`${claim.testPatch}\n${claim.fixPatch}`, /^diff --git a\/(.+) b\//gm);
  if (await lacksNeededFiles(git, [baseCommit], named)) return PARTIAL_CLONE;
  const patchOf = (text: string) => Buffer.from(text.trim() && withoutBinaryStubs(text));
  const testPatch = patchOf(claim.testPatch);
  const fixPatch = patchOf(claim.fixPatch);

  const withTests = await applyToTree(git, baseCommit, [testPatch]);
  if ('why' in withTests) return { reason: 'patch-mismatch', why: `its test patch does not apply (${withTests.why})` };
  const result = await commitPatches(git, baseCommit, [testPatch, fixPatch], claim.pull.createdAt);
  if ('why' in result) return { reason: 'patch-mismatch', why: `its fix does not apply (${result.why})` };

  // What its harness puts in place before any fix is on the test side, whatever our rules would call it.
  const fixed = await changedPaths(git, withTests.tree, result.commit);
  const givenAsTests = (await changedPaths(git, baseCommit, withTests.tree)).filter((path) => !fixed.includes(path));
  const span = { baseCommit, resultCommit: result.commit, method: 'imported' } as const;
  const patches = await makePatches(git, span, limits, givenAsTests);
  if ('reason' in patches) return patches;

  const isWhole = [claim.testPatch, claim.fixPatch].every((text) => withoutBinaryStubs(text) === text);
  const { issues, statement } = claim;
  return {
    ...span,
    ...patches,
    issues,
    statement,
    statementSource: 'dataset',
    flags: isWhole ? [] : ['binary-files-missing'],
  };
}
