import { checkModel } from '../clients/models/check.ts';
import { modelAccessFor } from '../activities/services.ts';
import { Config } from '../core/domain/collections/config.ts';
import { toDoIn, totalOf } from '../core/domain/collections/funnel.ts';
import { messageOf } from '../core/domain/errors.ts';
import { modelsIn, type Model, type Models } from '../core/models/config.ts';
import { groupBy } from '../core/util/groups.ts';
import { abridged, oneLine, unique } from '../core/util/text.ts';
import type { Say } from '../infra/programs.ts';
import type { Settings } from '../infra/settings.ts';
import { listCollections } from '../prisma/store/collections.ts';
import { getFunnel } from '../prisma/store/funnel.ts';
import type { ConfigChanges } from './config.ts';
import type { Check } from './doctor.ts';
import { inSession } from './session.ts';

interface Use {
  model: Model;
  /** Only the screener and the writer do without a shell. */
  needsTools: boolean;
  collection?: string;
  /** False in a collection that has no work left. */
  isNeeded: boolean;
}

/** Checks each model of a config file, or else of every collection, once. */
export async function tryModels(settings: Settings, log: Say, changes: ConfigChanges | undefined): Promise<Check[]> {
  const uses = changes ? usesIn(Config.parse(changes).models, { isNeeded: true }) : await storedUses(settings, log);
  const access = modelAccessFor(settings);
  const checks = [...groupBy(uses, ({ model }) => JSON.stringify(model)).values()].map(async (same): Promise<Check> => {
    const [{ model }] = same as [Use];
    const name = `model ${model.model}`;
    const collections = unique(same.flatMap(({ collection }) => collection ?? []));
    const usedBy = collections.length > 0 ? ` It is a model of ${abridged(collections)}.` : '';
    return checkModel(
      access,
      model,
      same.some(({ needsTools }) => needsTools),
    ).then(
      (detail) => ({ name, ok: true, detail }),
      (error: unknown) => ({
        name,
        ok: false,
        detail: oneLine(messageOf(error), 2000) + usedBy,
        isOptional: !same.some(({ isNeeded }) => isNeeded),
      }),
    );
  });
  return Promise.all(checks);
}

function usesIn({ screener, writer, ...others }: Models, where: Pick<Use, 'collection' | 'isNeeded'>): Use[] {
  return [
    ...modelsIn({ screener, writer }).map((model) => ({ model, needsTools: false, ...where })),
    ...modelsIn(others).map((model) => ({ model, needsTools: true, ...where })),
  ];
}

function storedUses(settings: Settings, log: Say): Promise<Use[]> {
  return inSession(settings, log, async ({ db }) => {
    const uses: Use[] = [];
    for (const { id, name, settings: own } of await listCollections(db)) {
      if (modelsIn(own.config.models).length === 0) continue;
      const stages = await getFunnel(db, id);
      uses.push(
        ...usesIn(own.config.models, { collection: name, isNeeded: toDoIn(stages) + totalOf(stages, 'errored') > 0 }),
      );
    }
    return uses;
  });
}
