import { Readable, Writable } from 'node:stream';
import { LogBuffer } from './log-buffer.ts';
import type { Sandbox } from './sandbox.ts';

/** What `timeout` exits with when it has had to kill. */
const KILLED = 137;
/** For when the command has taken `timeout` itself out of action. */
const GRACE_SECONDS = 30;

/** A private index leaves the agent's own alone. `$1` is the base commit. */
const DIFF = `export GIT_INDEX_FILE=$(mktemp -u); trap 'rm -f $GIT_INDEX_FILE' EXIT
git read-tree "$1" && git update-index -q --refresh && git add --all &&
git diff-index --cached --patch --binary "$1"`;

export interface Within {
  timeoutSeconds: number;
  signal?: AbortSignal;
}

async function runBash(
  sandbox: Sandbox,
  bashArguments: string[],
  { input, ...outputs }: { stdout: Writable; stderr: Writable; input?: Buffer },
  { timeoutSeconds, signal }: Within,
) {
  const started = Date.now();
  const command = ['timeout', '--signal=KILL', String(timeoutSeconds), 'bash', '-c', ...bashArguments];
  const streams = { stdin: input && Readable.from([input]), ...outputs };
  const backstop = AbortSignal.timeout(Math.ceil(timeoutSeconds + GRACE_SECONDS) * 1000);
  const exitCode = await sandbox
    .exec(command, streams, signal ? AbortSignal.any([signal, backstop]) : backstop)
    .catch((error: unknown) => {
      if (backstop.aborted) return KILLED;
      throw error;
    });
  return { exitCode, timedOut: exitCode === KILLED && Date.now() - started >= timeoutSeconds * 1000 };
}

export async function runCommand(sandbox: Sandbox, command: string, within: Within, input?: Buffer) {
  const log = new LogBuffer();
  const ending = await runBash(sandbox, [command], { stdout: log, stderr: log, input }, within);
  return { ...ending, output: log.text() };
}

/** The work tree's changes since a commit, or why they cannot be had. */
export async function changesSince(sandbox: Sandbox, commit: string, maxMb: number, within: Within) {
  const [chunks, log] = [[] as Buffer[], new LogBuffer()];
  let bytes = 0;
  const patch = new Writable({
    write(chunk: Buffer, _encoding, done) {
      if ((bytes += chunk.length) <= maxMb * 2 ** 20) chunks.push(chunk);
      done();
    },
  });
  const { exitCode } = await runBash(sandbox, [DIFF, '-', commit], { stdout: patch, stderr: log }, within);
  if (bytes > maxMb * 2 ** 20) return `The changes are over the limit of ${maxMb} MB.`;
  return exitCode === 0 ? Buffer.concat(chunks) : `git could not list the changes: ${log.text()}`;
}
