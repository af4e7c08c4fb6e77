import { z } from 'zod';
import { CI_FOLDERS, isCiFile } from '../../core/domain/files/paths.ts';
import type { RepositoryLookup } from '../../core/domain/repositories/repository.ts';
import type { Connection } from './connection.ts';
import { whyGone } from './failures.ts';
import { ownerAndName } from './queries.ts';

const folderAlias = (index: number) => `folder${String(index)}`;
const FOLDER_FIELDS = CI_FOLDERS.map(
  (folder, index) =>
    `${folderAlias(index)}: object(expression: "HEAD:${folder}") { ... on Tree { entries { name type } } }`,
);

const QUERY = `query ($owner: String!, $name: String!) {
  repository(owner: $owner, name: $name) {
    nameWithOwner databaseId url stargazerCount isArchived isFork isDisabled createdAt
    primaryLanguage { name }
    licenseInfo { spdxId }
    defaultBranchRef { name target { ... on Commit { committedDate } } }
  }
  folders: repository(owner: $owner, name: $name) { ${FOLDER_FIELDS.join('\n')} }
}`;

const Folder = z.object({ entries: z.array(z.object({ name: z.string(), type: z.string() })).nullish() });
const Answer = z.object({
  repository: z
    .object({
      nameWithOwner: z.string(),
      databaseId: z.number().nullable(),
      url: z.string(),
      stargazerCount: z.number(),
      isArchived: z.boolean(),
      isFork: z.boolean(),
      isDisabled: z.boolean(),
      createdAt: z.string(),
      primaryLanguage: z.object({ name: z.string() }).nullable(),
      licenseInfo: z.object({ spdxId: z.string().nullable() }).nullable(),
      defaultBranchRef: z.object({ name: z.string(), target: z.object({ committedDate: z.string() }) }).nullable(),
    })
    .nullable(),
  folders: z.record(z.string(), Folder.nullable()).nullable(),
});
type Answer = z.infer<typeof Answer>;

export async function lookUpRepository(
  connection: Connection,
  name: string,
  githubId?: number,
): Promise<RepositoryLookup> {
  try {
    const answer = await connection.graphql(Answer, QUERY, ownerAndName(name));
    if (githubId === undefined || answer.repository?.databaseId === githubId) return toLookup(answer);
    // An old name leads to a renamed repository only until somebody takes it.
    const today = await nameOf(connection, githubId);
    return today ? toLookup(await connection.graphql(Answer, QUERY, ownerAndName(today))) : { missing: 'not-found' };
  } catch (error) {
    const missing = whyGone(error);
    if (missing) return { missing };
    throw error;
  }
}

/** This is the address to which GitHub redirects a request for a renamed repository. */
async function nameOf(connection: Connection, id: number): Promise<string | undefined> {
  const found = await connection.rest(z.object({ full_name: z.string() }).nullable(), (octokit) =>
    octokit.request('GET /repositories/{id}', { id }).catch((error: unknown) => {
      if ((error as { status?: number }).status === 404) return { data: null };
      throw error;
    }),
  );
  return found?.full_name;
}

function toLookup({ repository, folders }: Answer): RepositoryLookup {
  if (!repository) return { missing: 'not-found' };
  if (repository.isDisabled) return { missing: 'blocked' };
  if (!repository.defaultBranchRef) return { missing: 'empty' };
  const files = CI_FOLDERS.flatMap((folder, index) =>
    (folders?.[folderAlias(index)]?.entries ?? [])
      .filter((entry) => entry.type === 'blob')
      .map((entry) => (folder ? `${folder}/${entry.name}` : entry.name)),
  );
  return {
    facts: {
      name: repository.nameWithOwner,
      githubId: repository.databaseId,
      cloneUrl: `${repository.url}.git`,
      defaultBranch: repository.defaultBranchRef.name,
      language: repository.primaryLanguage?.name.toLowerCase() ?? null,
      stars: repository.stargazerCount,
      archived: repository.isArchived,
      fork: repository.isFork,
      createdAt: repository.createdAt,
      lastCommitAt: repository.defaultBranchRef.target.committedDate,
      license: repository.licenseInfo?.spdxId ?? null,
      ciFiles: files.filter(isCiFile).sort(),
    },
  };
}
