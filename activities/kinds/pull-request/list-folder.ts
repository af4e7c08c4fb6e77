import { isDeepStrictEqual } from 'node:util';
import type { PullRequest } from '../../../core/domain/changes/pull-request.ts';
import { matchStored } from '../../../core/domain/changes/relisting.ts';
import { isInMergeWindow } from '../../../core/domain/collections/collection.ts';
import { twinNumber } from '../../../core/domain/repositories/repository.ts';
import { storable } from '../../../core/util/text.ts';
import { claimedBases } from '../../../prisma/store/claims.ts';
import { getStoredPulls, saveRelisting, type StoredPull } from '../../../prisma/store/relisting.ts';
import type { Listed, Repository } from '../../../prisma/store/repositories.ts';
import type { Services } from '../../services.ts';
import { placeOf, readFolderPulls } from './folder-pulls.ts';

/** Stores new merges as candidates, and corrects those that are stored already. A candidate's id never changes. */
export async function listFolder({ db, mirrors }: Services, repository: Repository, folder: string): Promise<void> {
  const { name, allPulls, namedPulls, settings } = repository;
  const { merges, describe, describeUnmerged } = await readFolderPulls(mirrors, { name, folder }, repository);
  const stored = await getStoredPulls(db, repository.id);
  const matches = matchStored(merges, stored);
  const taken = new Set(stored.map(({ number }) => number));
  const claimed = await claimedBases(db, repository.id, [...taken]);
  const added: Listed[] = [];
  const corrected: StoredPull[] = [];

  function add(pull: PullRequest, place: number, named: boolean): void {
    const number = pull.isSuperseded || taken.has(pull.number) ? twinNumber(pull.number, place, taken) : pull.number;
    taken.add(number);
    added.push({ number, pull, named });
  }
  function correct(before: StoredPull, pull: PullRequest, named: boolean): void {
    const asStored = (value: PullRequest): unknown => JSON.parse(JSON.stringify(storable(value)));
    if (named !== before.named || !isDeepStrictEqual(asStored(pull), before.pull))
      corrected.push({ ...before, pull, named });
  }

  for (const merge of merges) {
    const { number, commit, isSuperseded, place } = merge;
    const before = matches.get(merge);
    const isNamed = isSuperseded
      ? namedPulls.includes(twinNumber(number, place, new Set()))
      : namedPulls.includes(number);
    if (!before) {
      if (isNamed || (allPulls && isInMergeWindow(commit.committedAt, settings)))
        add(await describe(merge), place, isNamed);
    } else if (before.stage !== 'harvest' || before.pull.url !== null || claimed.has(before.number)) {
      // A harvested candidate keeps its commits, and GitHub and datasets know more than a folder.
      correct(before, { ...before.pull, ...placeOf(merge) }, before.named);
    } else {
      const pull = await describe(merge);
      const hasLostHead =
        !isSuperseded && !pull.isCutShort && before.pull.headCommit !== null && pull.headCommit === null;
      const isNamedById = before.number !== number && before.named;
      correct(before, hasLostHead ? { ...before.pull, ...placeOf(merge) } : pull, isNamed || isNamedById);
    }
  }

  const matched = new Set(matches.values());
  const merged = new Set(merges.filter(({ isSuperseded }) => !isSuperseded).map(({ number }) => number));
  for (const number of namedPulls.filter((each) => !merged.has(each) && !claimed.has(each))) {
    const before = stored.find((each) => each.pull.number === number && !matched.has(each));
    const isOpenToChange = before?.stage === 'harvest' && before.pull.url === null && before.pull.mergeCommit === null;
    const pull = !before || isOpenToChange ? await describeUnmerged(number) : undefined;
    if (pull && before) correct(before, pull, true);
    else if (pull && (pull.headCommit || !taken.has(number)))
      add(pull, merges.filter((each) => each.number === number).length + 1, true);
  }
  await saveRelisting(db, repository, added, corrected);
}
