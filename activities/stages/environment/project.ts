import { readCommit } from '../../../clients/git/commits.ts';
import { lastChanged } from '../../../clients/git/last-changed.ts';
import { findSubmodules } from '../../../clients/git/submodules.ts';
import { grep, readTree } from '../../../clients/git/tree.ts';
import type { Project } from '../../../ecosystems/ecosystem.ts';
import type { ContainerContext } from '../../context.ts';
import { releasesOf } from './channel.ts';

export async function readProject(ctx: ContainerContext): Promise<Project> {
  const git = await ctx.git();
  const { baseCommit, resultCommit, testFiles, fixFiles } = ctx.change;
  const submodules = await findSubmodules(ctx.mirrors, ctx.repository, git, baseCommit, ctx.signal);
  const base = await readTree(git, baseCommit);
  return {
    name: ctx.repository.name,
    base,
    missingFiles: base.missing,
    merged: await readTree(git, resultCommit),
    testFiles,
    fixFiles,
    date: ctx.candidate.pull.mergedAt ?? (await readCommit(git, resultCommit)).committedAt,
    submodules: {
      present: submodules.flatMap(({ path, commit, git: holder }) => (holder ? [{ path, commit }] : [])),
      missing: submodules.flatMap(({ path, git: holder }) => (holder ? [] : [path])),
    },
    lastChanged: (paths, essence) => lastChanged(git, baseCommit, paths, essence),
    grep: (pattern, suffix) => grep(git, baseCommit, pattern, suffix),
    releasesOf: (name, from) => releasesOf(ctx, name, from),
    async lastTag() {
      const name = await git.text([
        'describe',
        '--tags',
        '--always',
        '--abbrev=0',
        '--match=*[0-9].[0-9]*',
        baseCommit,
      ]);
      return name === baseCommit ? undefined : name;
    },
  };
}
