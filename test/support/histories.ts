import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Client } from '@temporalio/client';
import { historyToJSON } from '@temporalio/common/proto-utils';
import { packageFile } from '../../infra/package-files.ts';
import { ensureTemporal } from '../../infra/services/index.ts';
import type { Settings } from '../../infra/settings.ts';
import { withClient } from '../../workers/control.ts';

/** Every run of every workflow of a collection. */
export async function* runsOf(client: Client, collectionId: string) {
  for await (const run of client.workflow.list()) if (run.workflowId.includes(collectionId)) yield run;
}

export async function historiesOf(settings: Settings, collectionId: string) {
  return withClient(await ensureTemporal(settings, () => undefined), async (client) => {
    const histories = [];
    for await (const { type, workflowId, runId } of runsOf(client, collectionId)) {
      histories.push({ type, history: await client.workflow.getHandle(workflowId, runId).fetchHistory() });
    }
    return histories;
  });
}

export const SAVED_HISTORIES = packageFile('test', 'workflows', 'histories');

/** Adds, for replaying in later releases, the longest history of each workflow. */
export async function saveHistories(settings: Settings, collectionId: string, release: string): Promise<void> {
  const all = (await historiesOf(settings, collectionId)).sort(
    (a, b) => a.history.events!.length - b.history.events!.length,
  );
  await mkdir(SAVED_HISTORIES, { recursive: true });
  for (const [type, history] of new Map(all.map((each) => [each.type, each.history]))) {
    const text = JSON.stringify(JSON.parse(historyToJSON(history)), (key, value: unknown) =>
      /^(identity|stackTrace|workerVersion|binaryChecksum)$/.test(key) ? undefined : value,
    );
    await writeFile(join(SAVED_HISTORIES, `${release}-${type}.json.gz`), gzipSync(text));
  }
}
