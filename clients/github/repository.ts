import { z } from 'zod';
import { CI_FOLDERS, isCiFile } from '../../core/domain/files/paths.ts';
import type { RepositoryFacts, RepositoryLookup } from '../../core/domain/repositories/repository.ts';
import type { Connection } from './connection.ts';
import { whyGone } from './failures.ts';
import { ownerAndName } from './queries.ts';

const folderAlias = (index: number) => `folder${String(index)}`;
const FOLDER_FIELDS = CI_FOLDERS.map(
  (folder, index) =>
    `${folderAlias(index)}: object(expression: "HEAD:${folder}") { ... on Tree { entries { name type } } }`,
);

const FACT_FIELDS = `nameWithOwner databaseId url stargazerCount isArchived isFork isDisabled createdAt
  primaryLanguage { name }
  licenseInfo { spdxId }
  defaultBranchRef { name target { ... on Commit { committedDate } } }`;
const FRAGMENTS = `fragment facts on Repository { ${FACT_FIELDS} }
fragment folders on Repository { ${FOLDER_FIELDS.join('\n')} }`;

const QUERY = `query ($owner: String!, $name: String!) {
  repository(owner: $owner, name: $name) { ...facts }
  folders: repository(owner: $owner, name: $name) { ...folders }
} ${FRAGMENTS}`;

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

/** In one request. A repository that is not found as it stands is left out, for `lookUpRepository` to say why. */
export async function lookUpRepositories(
  connection: Connection,
  names: string[],
): Promise<Map<string, RepositoryFacts>> {
  const fields = names.map((each, i) => {
    const { owner, name } = ownerAndName(each);
    const field = `repository(owner: ${JSON.stringify(owner)}, name: ${JSON.stringify(name)})`;
    return `repository${i}: ${field} { ...facts } folders${i}: ${field} { ...folders }`;
  });
  const shape = z
    .record(z.string(), z.unknown())
    .transform((all) => names.map((_name, i) => ({ repository: all[`repository${i}`], folders: all[`folders${i}`] })));
  const answers = await connection.graphql(shape.pipe(z.array(Answer)), `query { ${fields.join('\n')} } ${FRAGMENTS}`);
  return new Map(
    answers.map(toLookup).flatMap((lookup, i) => ('facts' in lookup ? [[names[i] ?? '', lookup.facts]] : [])),
  );
}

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
