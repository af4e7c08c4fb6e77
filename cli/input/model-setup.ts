import type { Collection } from '../../core/domain/collections/collection.ts';
import { UsageError } from '../../core/domain/errors.ts';
import type { Models, ModelSetup } from '../../core/models/config.ts';
import type { Settings } from '../../infra/settings.ts';
import { checkModels } from '../preflight.ts';
import { changedConfig, readConfigFile } from './config-file.ts';

/** The models of these roles, from the file or else the collection. The collection does not remember the file. */
export async function readModelSetup(
  settings: Settings,
  collection: Collection,
  roles: readonly (keyof Models)[],
  options: { config?: string; detach?: boolean },
): Promise<ModelSetup> {
  const changes = await readConfigFile(options.config);
  const { models: all, agents } = changedConfig(collection.settings.config, changes);
  const missing = roles.filter((role) => !all[role]).map((role) => `models.${role}`);
  if (missing.length > 0) throw new UsageError(`This needs ${missing.join(' and ')}. Give a file with --config.`);
  const models: Models = Object.fromEntries(roles.map((role) => [role, all[role]]));
  if (!options.detach) checkModels(settings, models);
  return { models, agents };
}
