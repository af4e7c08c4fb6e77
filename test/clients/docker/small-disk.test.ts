import { expect, test } from 'vitest';
import { graderInputs } from '../../../activities/runs/run-grader.ts';
import { runContainer } from '../../../clients/docker/container.ts';
import { DISK_FULL } from '../../../clients/faults.ts';
import { Config } from '../../../core/domain/collections/config.ts';
import { GraderJob } from '../../../core/grading/contract.ts';
import { GRADER_COMMAND } from '../../../core/grading/grader-job.ts';
import { rootImage, testEngine } from '../../support/services.ts';

const limits = Config.parse({}).tests;
const { signal } = new AbortController();

/** The grader's log for one test script, with its temporary files on the container's 64 MB of shared memory. */
async function logOf(script: string): Promise<string> {
  const job = GraderJob.parse({
    ...{ workdir: '/tmp', baseCommit: 'HEAD', fixFiles: [], build: [], only: null },
    ...{ timeoutSeconds: 60, maxOutputBytes: 1e6, tests: [{ runner: 'exit-status', argv: ['bash', '-c', script] }] },
  });
  const command = ['env', 'TMPDIR=/dev/shm', ...GRADER_COMMAND];
  const container = { image: await rootImage(), command, files: await graderInputs(job, {}), limits };
  return (await runContainer(await testEngine(), { ...container, network: 'none' }, signal)).log;
}

test('the log tells of a disk that was full for a while, though no test said so', async () => {
  expect(await logOf('cat /dev/zero > $TMPDIR/big 2> /dev/null; sleep 2; rm $TMPDIR/big')).toMatch(DISK_FULL);
});

test('the log says nothing of a disk that had room', async () => {
  expect(await logOf('head -c 30M /dev/zero > $TMPDIR/big && sleep 0.3 && echo written')).toBe('written\n');
});
