import type { Collection } from '../../core/collection.ts';
import type { FunnelStage } from '../../core/funnel.ts';
import { plural } from '../../core/text.ts';
import type { Database } from '../../prisma/store/database.ts';
import { getBuildFailures, getFunnel, getFunnelsBy, type Grouping } from '../../prisma/store/funnel.ts';
import { drawBuildFailures, drawFunnel } from '../output/funnel.ts';
import { paint, plain, print, printJson } from '../output/terminal.ts';
import { withCollection } from '../session.ts';

export function run(name: string, { by, json }: { by?: Grouping; json?: boolean }): Promise<void> {
  return withCollection(name, async ({ db }, collection) => {
    if (!by) {
      await printFunnel(db, collection, json);
      return;
    }
    const groups = await getFunnelsBy(db, collection.id, by);
    if (json) await printJson({ ...(await funnelOf(db, collection)), by, groups });
    else await print(groups.flatMap((group) => [...titled(group.name, group.stages), '']));
  });
}

async function funnelOf(db: Database, { id, name }: Collection) {
  return { collection: name, stages: await getFunnel(db, id), buildFailures: await getBuildFailures(db, id) };
}

export async function printFunnel(db: Database, collection: Collection, json = false): Promise<void> {
  const funnel = await funnelOf(db, collection);
  const { name } = collection;
  await (json
    ? printJson(funnel)
    : print([...titled(name, funnel.stages), ...drawBuildFailures(name, funnel.buildFailures)]));
}

function titled(title: string, stages: FunnelStage[]): string[] {
  return [
    `${paint('bold', plain(title))}: ${plural(stages.at(-1)?.passed ?? 0, 'task')} accepted`,
    '',
    ...drawFunnel(stages),
  ];
}
