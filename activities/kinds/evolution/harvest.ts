import { BOUNDED_TREES, type Git } from '../../../clients/git/git.ts';
import { lacksFiles, PARTIAL_CLONE } from '../../../clients/git/incomplete.ts';
import type { Change } from '../../../core/domain/changes/change.ts';
import type { PullRequest } from '../../../core/domain/changes/pull-request.ts';
import type { Config } from '../../../core/domain/collections/config.ts';
import { languageOf } from '../../../core/domain/files/languages.ts';
import { classifyPath } from '../../../core/domain/files/paths.ts';
import { plural } from '../../../core/util/text.ts';
import { makePatches } from '../../stages/harvest/patches.ts';
import type { Refusal } from '../kind.ts';

/** A pair's test patch brings the target's tests, and its fix the rest of the target. */
export async function changeOfPair(git: Git, pair: PullRequest, config: Config): Promise<Change | Refusal> {
  const { currentCommit: baseCommit, mergeCommit: resultCommit } = pair;
  if (!baseCommit || !resultCommit) return { reason: 'no-base', why: 'it is not a pair of commits' };
  if (await lacksFiles(git, [baseCommit, resultCommit])) return PARTIAL_CLONE;
  const lines = await changedSourceLines(git, baseCommit, resultCommit);
  const { minLines } = config.evolution;
  if (lines < minLines) {
    return {
      reason: 'too-few-lines',
      why: `it changes ${plural(lines, 'source line')}; evolution.minLines is ${minLines}`,
    };
  }
  const span = { baseCommit, resultCommit, method: 'span' } as const;
  const patches = await makePatches(git, span, config.harvest);
  if ('reason' in patches) return patches;
  const statement = `${pair.title}\nChange the code until the later commit's tests pass. Its authors changed ${plural(lines, 'source line')}.\n`;
  return { ...span, ...patches, issues: [], statement, statementSource: 'history', flags: [] };
}

/** Added and removed, in files of a programming language that are not tests. A file that is only moved has none. */
async function changedSourceLines(git: Git, base: string, result: string): Promise<number> {
  const stats = await git.text(['diff-tree', '-r', '-z', '--numstat', '--find-renames', base, result], {
    env: BOUNDED_TREES,
  });
  let lines = 0;
  for (const [, added, removed, path = ''] of stats.matchAll(/([\d-]+)\t([\d-]+)\t(?:\0[^\0]+\0)?([^\0]+)/g)) {
    if (languageOf(path) && classifyPath(path) === 'code') lines += Number(added) + Number(removed) || 0;
  }
  return lines;
}
