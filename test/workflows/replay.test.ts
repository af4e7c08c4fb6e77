import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { DeterminismViolationError } from '@temporalio/workflow';
import { expect, test } from 'vitest';
import { packageFile } from '../../infra/package-files.ts';
import * as workflows from '../../workflows/index.ts';
import { SAVED_HISTORIES } from '../support/histories.ts';

Runtime.install({ logger: new DefaultLogger('ERROR') });
const files = readdirSync(SAVED_HISTORIES);
const textOf = (file: string) => gunzipSync(readFileSync(join(SAVED_HISTORIES, file))).toString();
const replay = (text: string) =>
  Worker.runReplayHistory({ workflowBundle: { codePath: packageFile('dist', 'workflows.js') } }, JSON.parse(text));

test('every workflow has a saved history', () => {
  expect(Object.keys(workflows).filter((type) => !files.some((file) => file.includes(type)))).toEqual([]);
});

test.each(files)('a workflow in flight goes on: %s', async (file) => {
  await expect(replay(textOf(file))).resolves.toBeUndefined();
});

test('a history that the code no longer follows is caught', async () => {
  const changed = textOf(files.find((file) => file.includes('candidateWorkflow'))!).replaceAll(
    'runThreeStates',
    'other',
  );
  await expect(replay(changed)).rejects.toThrow(DeterminismViolationError);
});
