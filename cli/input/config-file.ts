import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { Config } from '../../core/domain/collections/config.ts';
import { UsageError } from '../../core/domain/errors.ts';
import type { ConfigChanges } from '../../operations/config.ts';
import { parseUserFile } from './user-file.ts';

export function readConfigFile(path: string | undefined): Promise<ConfigChanges> {
  return path === undefined ? Promise.resolve({}) : parseUserFile(path, parseConfig);
}

export function parseConfig(text: string): ConfigChanges {
  // A section whose keys are all commented out reads as null.
  const given: unknown = parseYaml(text, (_key, value: unknown) => value ?? undefined, { logLevel: 'error' }) ?? {};
  const [issue] = Config.safeParse(given).error?.issues ?? [];
  if (!issue) return given as ConfigChanges;
  const path = z.core.toDotPath(issue.path);
  if (issue.code !== 'unrecognized_keys') throw new UsageError(`${path || 'the file'}: ${issue.message}.`);
  const known = keysAt(z.toJSONSchema(Config, { io: 'input' }), issue.path).join(', ');
  throw new UsageError(`there is no key "${[path, issue.keys[0]].filter(Boolean).join('.')}". Use one of: ${known}.`);
}

function keysAt(schema: unknown, [step, ...rest]: PropertyKey[]): string[] {
  const { properties = {}, items } = (schema ?? {}) as { properties?: Record<string, unknown>; items?: unknown };
  if (step === undefined) return Object.keys(properties);
  return keysAt(typeof step === 'string' ? properties[step] : items, rest);
}
