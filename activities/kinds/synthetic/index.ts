import type { TaskKind } from '../kind.ts';
import { pullRequest } from '../pull-request/index.ts';
import { earlierRunsOfBug, findBugEnvironment } from './environment.ts';
import { changeOfBug } from './harvest.ts';
import { listBugs } from './list.ts';

/** A bug that a parser puts into working code. It is judged and graded as a pull request is. */
export const synthetic: TaskKind = {
  ...pullRequest,
  list: listBugs,
  harvest: (_ctx, page) => [
    {
      candidates: page,
      commits: page.flatMap(({ pull }) => pull.mergeCommit ?? []),
      changeOf: (git, { pull }) => changeOfBug(git, pull),
    },
  ],
  findEnvironment: findBugEnvironment,
  earlierRuns: earlierRunsOfBug,
};
