import { existsSync } from 'node:fs';
import { readCommits } from '../../../clients/git/commits.ts';
import { tipsOf } from '../../../clients/git/folder.ts';
import type { Git } from '../../../clients/git/git.ts';
import { lacksFiles } from '../../../clients/git/incomplete.ts';
import { readTree } from '../../../clients/git/tree.ts';
import { LOOK_AHEAD } from '../../../clients/github/look-ahead.ts';
import { mainLanguage } from '../../../core/domain/files/languages.ts';
import { isCiFile } from '../../../core/domain/files/paths.ts';
import { licenseOf } from '../../../core/domain/repositories/license.ts';
import type { RepositoryFacts, RepositoryLookup } from '../../../core/domain/repositories/repository.ts';
import { screen } from '../../../core/domain/repositories/screening.ts';
import { STAGE_TABLE } from '../../../core/domain/stages.ts';
import type { Tree } from '../../../core/util/tree.ts';
import { findExclusion } from '../../../prisma/store/exclusions.ts';
import {
  currentName,
  findTwin,
  getRepository,
  listUnscreenedAfter,
  settleRepository,
  type Repository,
  type ScreeningResult,
} from '../../../prisma/store/repositories.ts';
import type { Services } from '../../services.ts';

/** Returns whether the repository's pull requests are now to be listed. */
export async function screenRepository(services: Services, repositoryId: number): Promise<boolean> {
  const repository = await getRepository(services.db, repositoryId);
  if (repository.outcome !== 'pending') return false;
  const result = await decide(services, repository);
  await settleRepository(services.db, repository, result);
  services.observe({ ...result, stage: 'screen', id: repository.name });
  return result.outcome === 'passed';
}

async function decide(services: Services, repository: Repository): Promise<ScreeningResult> {
  const { name, folder } = repository;
  // Candidates that are already listed go on, as they do when GitHub has deleted a repository.
  if (folder && repository.admitted && !existsSync(folder))
    return { outcome: 'rejected', reason: 'not-found', evidence: [`${folder} has been moved or deleted`] };
  const found = folder ? await lookUpFolder(services, name, folder) : await lookUpOnGitHub(services, repository);
  if ('missing' in found)
    return { outcome: 'rejected', reason: found.missing, evidence: [STAGE_TABLE.screen.rejections[found.missing]] };

  const { facts } = found;
  const twin = facts.githubId === null ? undefined : await findTwin(services.db, repository, facts.githubId);
  if (twin)
    return { outcome: 'rejected', reason: 'duplicate-repo', evidence: [`it is the same repository as ${twin}`] };
  if (repository.admitted) return { outcome: 'passed', facts, evidence: [] };
  // A repository that has moved is known under both names.
  for (const repo of [name, facts.name]) {
    const why = await findExclusion(services.db, repository.collectionId, { repo });
    if (why) return { outcome: 'rejected', reason: 'excluded', facts, evidence: [why] };
  }
  return applyRules(repository, facts);
}

function applyRules({ foundBy, settings }: Repository, facts: RepositoryFacts): ScreeningResult {
  const { checks, reason } = screen(facts, settings.config.screen, new Date());
  const isNamed = foundBy === null;
  const evidence = [
    ...checks
      .filter(({ passed }) => passed === false)
      .map((check) => check.evidence + (isNamed ? ` (${check.rule} is waived for a named repository)` : '')),
    ...checks.filter(({ passed }) => passed !== false).map((check) => check.evidence),
    `licence: ${facts.license ?? 'none found'}`,
  ];
  return reason && !isNamed ? { outcome: 'rejected', reason, facts, evidence } : { outcome: 'passed', facts, evidence };
}

async function lookUpOnGitHub({ db, github }: Services, repository: Repository): Promise<RepositoryLookup> {
  const { githubId, admitted } = repository;
  const next = admitted ? [] : await listUnscreenedAfter(db, repository, 2 * LOOK_AHEAD);
  return github.lookUpRepository(currentName(repository), githubId ? Number(githubId) : undefined, next);
}

async function lookUpFolder({ mirrors }: Services, name: string, folder: string): Promise<RepositoryLookup> {
  const { git, refs, defaultBranch } = await mirrors.ofFolder(folder);
  const tips = tipsOf(refs, defaultBranch);
  const [newest] = await readCommits(git, tips, ['-1']);
  if (!newest) return { missing: 'empty' };
  const oldest = (await readCommits(git, tips, ['--max-parents=0'])).at(-1) ?? newest;
  const tree = (await lacksFiles(git, [newest.id]))
    ? await readPartialTree(git, newest.id)
    : await readTree(git, newest.id);
  return {
    facts: {
      name,
      githubId: null,
      cloneUrl: null,
      stars: null,
      archived: false,
      fork: false,
      defaultBranch,
      language: mainLanguage(tree.paths),
      createdAt: oldest.committedAt,
      lastCommitAt: newest.committedAt,
      license: await licenseOf(tree),
      ciFiles: tree.paths.filter(isCiFile),
    },
  };
}

/** A blobless clone has the names of its files, and a treeless one not even those. Its candidates give the reason. */
async function readPartialTree(git: Git, commit: string): Promise<Tree> {
  const names = await git.text(['ls-tree', '-r', '-z', '--name-only', commit]).catch(() => '');
  return { paths: names.split('\0').filter(Boolean), read: () => Promise.resolve(undefined) };
}
