import { settingsFor, type Collection } from '../../core/domain/collections/collection.ts';
import { parsePullList, type ListedPull } from '../../datasets/readers/pull-list.ts';
import { measure, yieldsOf, type MeasuredPull } from '../../datasets/readers/yield.ts';
import { findCollection, openCollection } from '../../prisma/store/collections.ts';
import type { Database } from '../../prisma/store/database.ts';
import { getPullOutcome } from '../../prisma/store/pull-outcomes.ts';
import { changedConfig, readConfigFile } from '../input/config-file.ts';
import { findCopies } from '../input/copies.ts';
import { parseUserFile } from '../input/user-file.ts';
import { print, printJson } from '../output/terminal.ts';
import { drawYield } from '../output/yield.ts';
import { runCollection, type RunOptions } from '../run-collection.ts';
import { withSession } from '../session.ts';

interface Options extends RunOptions {
  pulls: string;
  copies: string;
  config?: string;
}

export async function run(name: string, options: Options): Promise<void> {
  const changes = await readConfigFile(options.config);
  const pulls = await parseUserFile(options.pulls, parsePullList);
  const names = new Map(pulls.map(({ repo }) => [repo.toLowerCase(), repo]));
  const repositories = (await findCopies(options.copies, [...names.values()])).map((copy) => ({
    ...copy,
    pulls: pulls.filter(({ repo }) => repo.toLowerCase() === copy.name.toLowerCase()).map(({ number }) => number),
  }));

  await withSession(async (session) => {
    const { db } = session;
    const known = await findCollection(db, name);
    const before = settingsFor(known, 'pull-request');
    const settings = { ...before, config: changedConfig(before.config, changes) };
    await runCollection(session, {
      ...options,
      known,
      settings,
      needsGitHub: false,
      open: () => openCollection(db, { name, settings, repositories }),
      printResult: (collection) => printYield(db, collection, pulls, options.json),
    });
  });
}

async function printYield(db: Database, { id, name }: Collection, listed: ListedPull[], json = false): Promise<void> {
  const pulls: MeasuredPull[] = [];
  for (const pull of listed) pulls.push(measure(pull, await getPullOutcome(db, id, pull)));
  const yields = yieldsOf(pulls);
  await (json ? printJson({ collection: name, yields, pulls }) : print(drawYield(yields, pulls)));
}
