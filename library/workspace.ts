import { Readable, Writable } from 'node:stream';
import { LogBuffer } from '../activities/docker/log-buffer.ts';
import { gradePatch } from '../activities/evaluate/grade.ts';
import { openTaskSandbox } from '../activities/evaluate/task-sandbox.ts';
import type { Workbench } from '../activities/workbench.ts';
import type { Grade, Workspace } from './types.ts';

const MAX_DIFF_MB = 100;
/** What `timeout` exits with when it has had to kill. */
const KILLED = 137;
/** For when the command has taken `timeout` itself out of action. */
const GRACE_SECONDS = 30;

/** A private index leaves the agent's own alone. `$1` is the base commit. */
const DIFF = `export GIT_INDEX_FILE=$(mktemp -u); trap 'rm -f $GIT_INDEX_FILE' EXIT
git read-tree "$1" && git update-index -q --refresh && git add --all &&
git diff-index --cached --patch --binary "$1"`;

export async function grade(bench: Workbench, patch: string | Uint8Array): Promise<Grade> {
  const { grade: result, log } = await gradePatch(bench, Buffer.from(patch));
  return { ...result, log };
}

export async function openWorkspace(bench: Workbench): Promise<Workspace> {
  const sandbox = await openTaskSandbox(bench, 'base');

  async function runWithin(
    seconds: number,
    bashArguments: string[],
    stdout: Writable,
    stderr: Writable,
    input?: Buffer,
  ) {
    const started = Date.now();
    const command = ['timeout', '--signal=KILL', String(seconds), 'bash', '-c', ...bashArguments];
    const streams = { stdin: input && Readable.from([input]), stdout, stderr };
    const backstop = AbortSignal.timeout(Math.ceil(seconds + GRACE_SECONDS) * 1000);
    const exitCode = await sandbox.exec(command, streams, backstop).catch((error: unknown) => {
      if (backstop.aborted) return KILLED;
      throw error;
    });
    return { exitCode, timedOut: exitCode === KILLED && Date.now() - started >= seconds * 1000 };
  }

  async function diff(): Promise<Buffer> {
    const [chunks, log] = [[] as Buffer[], new LogBuffer()];
    let bytes = 0;
    const patch = new Writable({
      write(chunk: Buffer, _encoding, done) {
        if ((bytes += chunk.length) <= MAX_DIFF_MB * 2 ** 20) chunks.push(chunk);
        done();
      },
    });
    const { exitCode } = await runWithin(
      bench.config.tests.timeoutSeconds,
      [DIFF, '-', bench.change.baseCommit],
      patch,
      log,
    );
    if (bytes > MAX_DIFF_MB * 2 ** 20) throw new Error(`The changes are over the limit of ${MAX_DIFF_MB} MB.`);
    if (exitCode !== 0) throw new Error(`git could not list the changes: ${log.text()}`);
    return Buffer.concat(chunks);
  }

  return {
    async run(command, { input, timeoutSeconds = bench.config.tests.timeoutSeconds } = {}) {
      if (!(timeoutSeconds > 0 && timeoutSeconds <= 86_400))
        throw new RangeError('timeoutSeconds must be above 0, and at most 86400.');
      const log = new LogBuffer();
      const ending = await runWithin(
        timeoutSeconds,
        [command],
        log,
        log,
        input === undefined ? input : Buffer.from(input),
      );
      return { ...ending, output: log.text() };
    },
    diff,
    grade: async () => grade(bench, await diff()),
    stop: () => sandbox.remove(),
  };
}
