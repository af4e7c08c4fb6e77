import { Config } from '../core/domain/collections/config.ts';
import { UsageError } from '../core/domain/errors.ts';
import { whyUnworkable } from '../core/models/config.ts';

/** Changes to a config: only the keys that were given. */
export type ConfigChanges = Record<string, unknown>;

/** Later changes win, key by key. A list, such as `recipes`, is replaced whole. */
export function changedConfig(config: Config, ...changes: ConfigChanges[]): Config {
  const merged: ConfigChanges = { ...config };
  for (const [name, section] of changes.flatMap((each) => Object.entries(each))) {
    const given = Object.entries(section ?? {}).filter(([, value]) => value !== undefined);
    merged[name] = Array.isArray(section) ? section : { ...(merged[name] as object), ...Object.fromEntries(given) };
  }
  const changed = Config.parse(merged);
  const problem = whyUnworkable(changed);
  if (problem) throw new UsageError(`${problem}.`);
  return changed;
}
