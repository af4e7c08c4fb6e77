import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { execa } from 'execa';
import type { RepositoryData } from './data.ts';
import type { Reply } from './reply.ts';

async function git(folder: string, args: string[], input = ''): Promise<string> {
  return (await execa('git', ['-C', folder, ...args], { input })).stdout;
}

/** The tip of the default branch, or null if it has no commits. */
export async function readHead(folder: string, defaultBranch: string | undefined) {
  const branch = defaultBranch ?? (await git(folder, ['symbolic-ref', '--short', 'HEAD']));
  const date = await git(folder, ['for-each-ref', '--format=%(committerdate:iso-strict)', `refs/heads/${branch}`]);
  if (!date) return null;
  const files = await git(folder, ['ls-tree', '-r', '-z', '--name-only', `refs/heads/${branch}`]);
  return { branch, date, files: files.split('\0').filter(Boolean) };
}

/** Answers one request of git's smart HTTP protocol. `path` is what follows the repository's name. */
export async function serveGit(
  repository: RepositoryData & { folder: string },
  path: string,
  query: string,
  request: IncomingMessage,
): Promise<Reply> {
  const input = await buffer(request);
  const view = await mkdtemp(join(tmpdir(), 'github-stand-in-'));
  try {
    await writeView(view, repository);
    const options = ['-c', 'uploadpack.allowAnySHA1InWant=true', '-c', 'uploadpack.allowFilter=true'];
    const { stdout } = await execa('git', [...options, 'http-backend'], {
      input,
      encoding: 'buffer',
      stripFinalNewline: false,
      reject: false,
      env: {
        GIT_PROJECT_ROOT: view,
        GIT_HTTP_EXPORT_ALL: '1',
        GIT_PROTOCOL: String(request.headers['git-protocol'] ?? ''),
        PATH_INFO: path,
        QUERY_STRING: query,
        REQUEST_METHOD: request.method,
        CONTENT_TYPE: request.headers['content-type'],
        HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
      },
    });
    return fromCgi(Buffer.from(stdout));
  } finally {
    await rm(view, { recursive: true, force: true });
  }
}

/** A bare repository that borrows the folder's objects, so that pull refs can be added without changing the folder. */
async function writeView(view: string, { folder, defaultBranch, pulls = [] }: RepositoryData & { folder: string }) {
  const objects = await git(folder, ['rev-parse', '--path-format=absolute', '--git-path', 'objects']);
  const head = defaultBranch ? `refs/heads/${defaultBranch}` : await git(folder, ['symbolic-ref', 'HEAD']);
  const own = await git(folder, [
    'for-each-ref',
    '--format=%(objectname) %(refname)',
    'refs/heads',
    'refs/tags',
    'refs/pull',
  ]);
  const heads = pulls.flatMap(({ number, headCommit }) =>
    headCommit ? `${headCommit} refs/pull/${String(number)}/head\n` : [],
  );
  const known = await git(folder, ['cat-file', '--batch-check=%(objectname) %(rest)'], heads.join(''));
  const lines = `${own}\n${known}`.split('\n').filter((line) => line.includes(' refs/'));
  const byName = new Map(lines.map((line) => [line.split(' ')[1], `${line}\n`]));

  await mkdir(join(view, 'objects/info'), { recursive: true });
  await mkdir(join(view, 'refs'));
  await writeFile(join(view, 'objects/info/alternates'), `${objects}\n`);
  await writeFile(join(view, 'packed-refs'), [...byName.values()].join(''));
  await writeFile(join(view, 'HEAD'), `ref: ${head}\n`);
}

function fromCgi(output: Buffer): Reply {
  const end = output.indexOf('\r\n\r\n');
  const lines = output.subarray(0, end).toString().split('\r\n');
  const { Status = '200', ...headers } = Object.fromEntries(
    lines.map((line) => line.split(': ', 2) as [string, string]),
  );
  return { status: Number.parseInt(Status), headers, body: output.subarray(end + 4) };
}
