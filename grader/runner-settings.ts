import { writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { parseJsonObject, readJsonObject } from './node-packages.ts';

const RUNNER_KEYS = ['jest', 'mocha', 'ava', 'tap'];

/** Runners take hooks from package.json too. Undoes changes to their keys there, and keeps all others. */
export function restoreRunnerSettings(manifestFile: string, originalText: string | undefined): void {
  const manifest = readJsonObject(manifestFile);
  const original = parseJsonObject(originalText ?? '') ?? {};
  if (!manifest || RUNNER_KEYS.every((key) => isDeepStrictEqual(manifest[key], original[key]))) return;
  for (const key of RUNNER_KEYS) manifest[key] = original[key];
  writeFileSync(manifestFile, `${JSON.stringify(manifest, null, 2)}\n`);
}
