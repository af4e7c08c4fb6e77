import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { CollectionSettings } from '../../core/domain/collections/collection.ts';
import { withLock } from '../../infra/lock.ts';
import { listRows } from '../../operations/candidates.ts';
import { runCollection } from '../../operations/collections/run.ts';
import { findCollection, openCollection } from '../../prisma/store/collections.ts';
import { EXAMPLE_NAME, writeExample } from '../demo/example.ts';
import { monitor } from '../monitor.ts';
import { reportRun } from '../output/collection-run.ts';
import { print, say } from '../output/terminal.ts';
import { withSession } from '../session.ts';
import { printTable } from './list.ts';

const NAME = 'demo';

export function run({ json }: { json?: boolean }): Promise<void> {
  return withSession(async (session) => {
    const { db } = session;
    const folder = await ensureExample(session.settings.home);
    say(
      `Collecting ${EXAMPLE_NAME}, a generated repository in ${folder}. The first run builds images for a few minutes.`,
    );
    const known = await findCollection(db, NAME);
    const settings = known?.settings ?? CollectionSettings.parse({});
    const demo = await runCollection(session, {
      monitor,
      known,
      settings,
      needsGitHub: false,
      open: () => openCollection(db, { name: NAME, settings, repositories: [{ name: EXAMPLE_NAME, folder }] }),
    });
    await reportRun(db, demo, json);
    if (demo.ending !== 'finished' || json) return;
    await print(['']);
    await printTable(listRows(db, demo.collection.id, {}));
    say(
      '\nNext: taskmill show demo example__widgets-2\n      taskmill export demo --format swe-bench --out demo.jsonl',
    );
  });
}

/** Written under another name and then renamed, so that an interrupted demo leaves no half-written repository. */
async function ensureExample(home: string): Promise<string> {
  const folder = join(home, 'demo');
  await withLock(folder, async () => {
    if (existsSync(folder)) return;
    await rm(`${folder}.new`, { recursive: true, force: true });
    await writeExample(`${folder}.new`);
    await rename(`${folder}.new`, folder);
  });
  return folder;
}
