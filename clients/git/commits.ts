import type { Commit } from '../../core/domain/changes/history.ts';
import type { Git } from './git.ts';

/** Newest first. Revisions go by standard input, so there may be any number and none can be read as an option. */
export async function readCommits(git: Git, revisions: readonly string[], options: string[] = []): Promise<Commit[]> {
  if (revisions.length === 0) return [];
  const format = '--format=%H%n%P%n%an%n%at%n%ct%n%B';
  const log = await git.text(['log', '-z', format, ...options, '--stdin'], { input: `${revisions.join('\n')}\n` });
  return log
    .split('\0')
    .filter(Boolean)
    .map((entry) => {
      const [id = '', parents = '', author = '', authoredAt, committedAt, ...message] = entry.split('\n');
      return {
        id,
        parents: parents.split(' ').filter(Boolean),
        author,
        authoredAt: isoTime(authoredAt),
        committedAt: isoTime(committedAt),
        message: message.join('\n').trim(),
      };
    });
}

export async function readCommit(git: Git, revision: string): Promise<Commit> {
  const [commit] = await readCommits(git, [revision], ['--no-walk']);
  if (!commit) throw new Error(`git has no commit ${revision}`);
  return commit;
}

/** The id of each revision that is a commit in the repository, by the name that was asked for. */
export async function resolveCommits(git: Git, revisions: readonly string[]): Promise<Map<string, string>> {
  if (revisions.length === 0) return new Map();
  const input = revisions.map((revision) => `${revision}^{commit}\n`).join('');
  const answers = await git.lines(['cat-file', '--batch-check=%(objectname)'], { input });
  return new Map(
    revisions.flatMap((revision, i) => (/^[0-9a-f]+$/.test(answers[i] ?? '') ? [[revision, answers[i] ?? '']] : [])),
  );
}

export async function mergeBase(git: Git, one: string, other: string): Promise<string | undefined> {
  return (await git.text(['merge-base', one, other])) || undefined;
}

export function isoTime(epochSeconds: string | undefined): string {
  // A commit can claim any date, and Postgres and ISO 8601 end at the year 9999.
  return new Date(Math.min(Number(epochSeconds) || 0, 253_402_300_799) * 1000).toISOString();
}
