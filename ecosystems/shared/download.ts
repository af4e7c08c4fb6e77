// For programs that run while an image is built. curl knows the build's proxy, authorities and logins.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Some mirrors answer 403 for what they do not have. */
const ABSENT = ['403', '404', '410'];
export const REGISTRY_FAILED = 'The registry failed to answer';

/** Undefined if the registry says that it has no such file. Any other failure is thrown. */
export async function download(url: string, options: readonly string[] = []): Promise<Buffer | undefined> {
  const file = join(tmpdir(), randomUUID());
  const args = ['-sSLg', '--retry', '3', '--max-time', '600', '-w', '%{http_code}', '-o', file, ...options, '--', url];
  const status = await new Promise<string>((resolve) =>
    execFile('curl', args, (error, stdout, stderr) => resolve(error ? stderr : stdout)),
  );
  try {
    if (ABSENT.includes(status)) return undefined;
    if (status !== '200') throw new Error(`${REGISTRY_FAILED} for ${new URL(url).pathname}: ${status}`);
    return await readFile(file);
  } finally {
    await rm(file, { force: true });
  }
}
