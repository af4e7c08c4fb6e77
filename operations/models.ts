import { accessTo } from '../clients/models/access.ts';
import type { Collection } from '../core/domain/collections/collection.ts';
import { messageOf, UsageError } from '../core/domain/errors.ts';
import { modelsIn, type Models, type ModelSetup } from '../core/models/config.ts';
import type { Settings } from '../infra/settings.ts';
import { changedConfig, type ConfigChanges } from './config.ts';

/** Refuses models whose API key is not set. */
export function checkModels({ apiKeys }: Settings, models: Models): void {
  try {
    for (const model of modelsIn(models)) accessTo(model, apiKeys);
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

/** The models of these roles, from `changes` or else the collection. The collection does not remember the changes. */
export function modelSetupFor(
  settings: Settings,
  collection: Collection,
  roles: readonly (keyof Models)[],
  { changes, detach }: { changes: ConfigChanges; detach?: boolean },
): ModelSetup {
  const { models: all, agents } = changedConfig(collection.settings.config, changes);
  const missing = roles.filter((role) => !all[role]).map((role) => `models.${role}`);
  if (missing.length > 0) throw new UsageError(`This needs ${missing.join(' and ')}. Give a file with --config.`);
  const models: Models = Object.fromEntries(roles.map((role) => [role, all[role]]));
  // The workers of a detached run have their own keys.
  if (!detach) checkModels(settings, models);
  return { models, agents };
}
