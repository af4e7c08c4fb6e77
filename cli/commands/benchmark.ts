import { parsePullList } from '../../datasets/readers/pull-list.ts';
import { benchmark, measureYield } from '../../operations/collections/benchmark.ts';
import { readConfigFile } from '../input/config-file.ts';
import { findCopies } from '../input/copies.ts';
import { parseUserFile } from '../input/user-file.ts';
import { monitor, type JobFlags } from '../monitor.ts';
import { reportRun } from '../output/collection-run.ts';
import { print, printJson } from '../output/terminal.ts';
import { drawYield } from '../output/yield.ts';
import { withSession } from '../session.ts';

interface Options extends JobFlags {
  pulls: string;
  copies: string;
  config?: string;
}

export async function run(name: string, options: Options): Promise<void> {
  const { detach, json } = options;
  const changes = await readConfigFile(options.config);
  const listed = await parseUserFile(options.pulls, parsePullList);
  const names = new Map(listed.map(({ repo }) => [repo.toLowerCase(), repo]));
  const copies = await findCopies(options.copies, [...names.values()]);

  await withSession(async (session) => {
    const collected = await benchmark(session, name, { pulls: listed, copies, changes, detach, monitor });
    await reportRun(session.db, collected, json, async () => {
      const { yields, pulls } = await measureYield(session.db, collected.collection, listed);
      await (json ? printJson({ collection: name, yields, pulls }) : print(drawYield(yields, pulls)));
    });
  });
}
