import { isUtf8 } from 'node:buffer';
import { readCommits } from '../../../clients/git/commits.ts';
import { lacksFiles, PARTIAL_CLONE } from '../../../clients/git/incomplete.ts';
import { readTree } from '../../../clients/git/tree.ts';
import { blankPull } from '../../../core/domain/changes/pull-request.ts';
import { isInMergeWindow } from '../../../core/domain/collections/collection.ts';
import type { Config } from '../../../core/domain/collections/config.ts';
import { firstBugNumber } from '../../../core/domain/repositories/repository.ts';
import { STAGE_TABLE } from '../../../core/domain/stages.ts';
import { isMutableContent } from '../../../core/domain/strength/mutable-files.ts';
import { titleOf, type Bug, type BugEdit } from '../../../core/domain/synthetic/bug.ts';
import { buildOutputsAmong } from '../../../core/domain/synthetic/files.ts';
import { chooseBugs, inFileOrder, shuffled } from '../../../core/domain/synthetic/order.ts';
import { hashOfData } from '../../../core/util/hash.ts';
import type { Tree } from '../../../core/util/tree.ts';
import { ECOSYSTEMS } from '../../../ecosystems/index.ts';
import { bugEditsOf } from '../../../ecosystems/shared/mutation/bugs.ts';
import { targetsIn } from '../../../ecosystems/shared/mutation/targets.ts';
import { findPull } from '../../../prisma/store/bugs.ts';
import { addListed, saveListing } from '../../../prisma/store/repositories.ts';
import type { Refusal, RepositoryContext } from '../kind.ts';

/** Raised whenever a commit and a seed would give other bugs, so that no id stands for two tasks. */
const SERIES_VERSION = 1;

/** Lists a series of bugs in the newest commit of the default branch that lies in the collection's window. */
export async function listBugs(ctx: RepositoryContext): Promise<Refusal<'screen'> | undefined> {
  const { db, mirrors, repository, signal } = ctx;
  const { settings } = repository;
  const baseBranch = repository.facts?.defaultBranch ?? '';
  const { git, tip } = await mirrors.atTip(repository, baseBranch, signal);
  const line = await readCommits(git, [tip], ['--first-parent']);
  const commit = line.find(({ committedAt }) => isInMergeWindow(committedAt, settings));
  if (!commit) return { reason: 'nothing-to-break', why: 'it has no commit between --merged-since and --merged-until' };
  if (await lacksFiles(git, [commit.id])) return PARTIAL_CLONE;
  const bugs = await bugsIn(await readTree(git, commit.id), settings.config.synthetic, signal);
  if (bugs.length === 0) return { reason: 'nothing-to-break', why: STAGE_TABLE.screen.rejections['nothing-to-break'] };

  const series = hashOfData([SERIES_VERSION, commit.id, settings.config.synthetic.seed]);
  let first = 0;
  for (let probe = 0; first === 0; probe++) {
    const number = firstBugNumber(series, probe);
    const taken = await findPull(db, repository.id, number);
    if (!taken || hashOfData([taken.mergeCommit, taken.bug]) === hashOfData([commit.id, bugs[0]])) first = number;
  }
  const { id: mergeCommit, committedAt: mergedAt } = commit;
  const listed = bugs.map((bug, rank) => {
    const number = first - rank;
    const pull = {
      ...blankPull(number),
      title: titleOf(bug),
      createdAt: mergedAt,
      mergedAt,
      baseBranch,
      mergeCommit,
      bug,
    };
    return { number, pull, named: false, origin: 'synthetic' } as const;
  });
  await addListed(db, repository, listed);
  await saveListing(db, repository, {});
  return undefined;
}

/** A higher `maxBugs` gives the same bugs first. */
export async function bugsIn(tree: Tree, { seed, maxBugs }: Config['synthetic'], signal?: AbortSignal): Promise<Bug[]> {
  const targets = shuffled(targetsIn(tree, ECOSYSTEMS), seed, ({ path }) => path);
  const files: BugEdit[][] = [];
  // Files take turns and a bug has two edits at most, so later files of a large repository need no parse.
  for (const { path, rules } of targets) {
    if (files.length > 2 * maxBugs) break;
    signal?.throwIfAborted();
    const content = await tree.read(path);
    const edits =
      content && isUtf8(content) && isMutableContent(content) ? await bugEditsOf(path, content.toString(), rules) : [];
    if (edits.length > 0) files.push(inFileOrder(edits, seed));
  }
  const folders = new Map(targets.map(({ path, folder }) => [path, folder]));
  const folderOf = (path = '') => folders.get(path) ?? '.';
  const leftOut = buildOutputsAmong(tree.paths);
  return chooseBugs(files, maxBugs, folderOf).map((edits) => ({ edits, folder: folderOf(edits[0]?.path), leftOut }));
}
